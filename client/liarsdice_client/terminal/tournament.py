"""Following one tournament: entering it, waiting for each round, and going to your table."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from itertools import islice

from babel.numbers import format_decimal

from liarsdice_client import Client, Refused, SignedOut
from liarsdice_client.models import (
    Account,
    StandingsRow,
    TournamentPart,
    TournamentSummary,
    TournamentView,
)
from liarsdice_client.terminal import clocks, language, layout, typed, vocabulary, wording
from liarsdice_client.terminal.console import Console, in_background
from liarsdice_client.terminal.language import in_a_row, mark, t, tn
from liarsdice_client.terminal.table import Table

LISTED, LEADERS_SHOWN = 15, 10
LIVE = ("open", "running")
HINT = mark("Stay here to be taken to your table, or type: standings, withdraw, menu.")
CANCELLED = {
    "organiser": mark("Its organiser called it off."),
    "operator": mark("An operator called it off."),
    "too_few_entrants": mark("Too few had entered."),
    "organiser_stopped": mark("Its organiser can no longer run it."),
    "expired": mark("Nobody started it."),
}
STATES = {"open": mark("open for entries"), "running": mark("under way")}
FORMATS = {"swiss": mark("Swiss system"), "knockout": mark("knockout system")}
WITHDRAWN = {
    "withdrew": mark("You have withdrawn."),
    "removed": mark("The organiser removed you."),
    "no_show": mark("You were withdrawn for not turning up."),
    "operator": mark("An operator removed you."),
    "suspended": mark("You were withdrawn while your account was suspended."),
}
MARKS = {
    "removed": mark("removed"),
    "operator": mark("removed by an operator"),
    "no_show": mark("did not turn up"),
    "suspended": mark("suspended"),
    "closed": mark("account closed"),
    "app_withdrawn": mark("app withdrawn"),
}


def live(listing: Callable[..., Iterable[TournamentSummary]]) -> list[TournamentSummary]:
    """Return the tournaments of a list that are not over."""
    return [row for status in LIVE for row in islice(listing(status=status), LISTED)]


def _part(view: TournamentSummary) -> TournamentPart:
    assert view.you, "It is None only for a reader with no token."
    return view.you


def summary(view: TournamentSummary) -> str:
    you = _part(view)
    part = [t("ENTERED")] if you.entered else [t("INVITED")] if you.invited else []
    state = (
        t("round {round} of {rounds}", round=view.round, rounds=view.rounds)
        if view.round
        else STATES.get(view.status, view.status)
    )
    about = in_a_row(
        [
            FORMATS.get(view.format, view.format),
            t("{entrants} entered", entrants=view.entrants),
            clocks.summary(view.clock),
        ]
    )
    return t(
        "tournament, {state}: {name} ({about})",
        state=in_a_row([*part, state]),
        name=view.name,
        about=about,
    )


def _terms(view: TournamentView) -> list[str]:
    plan = tn(
        "Swiss: {count} round, at tables of up to {size}.",
        "Swiss: {count} rounds, at tables of up to {size}.",
        count=view.rounds or 0,
        size=view.table_size,
    )
    if view.format == "knockout":
        plan = t(
            "Knockout: the best {advance} of each table go on, at tables of up to {size}.",
            advance=view.advance,
            size=view.table_size,
        )
    return [
        t("Tournament: {name}", name=view.name),
        t(
            "Organised by {name}, with {entrants} entered.",
            name=view.organiser.username,
            entrants=view.entrants,
        ),
        plan,
        *wording.rules(view),
        *clocks.terms(view.clock, allow_vacation=False, lives=bool(view.rules.lives)),
        t("Its games are rated.") if view.rated else t("Not rated."),
        t("It takes at most {time}.", time=clocks.duration(view.longest_seconds)),
    ]


def _stage(view: TournamentView) -> tuple[object, ...]:
    return view.status, view.round, view.next_round_at, view.paused, _part(view)


def _situation(view: TournamentView) -> str:
    you, number = _part(view), view.round
    why_out = ""
    if you.withdrawn_because:
        why_out = " " + str(WITHDRAWN.get(you.withdrawn_because, t("You were withdrawn.")))
    if view.status == "cancelled":
        return " ".join(
            [
                t("The tournament was cancelled."),
                str(CANCELLED.get(view.cancelled_because or "", "")),
            ]
        )
    if view.status == "finished":
        place = " " + t(
            "You placed {rank} of {entrants}.", rank=you.final_rank, entrants=view.entrants
        )
        return t("The tournament is over.") + why_out + place * bool(you.final_rank)
    if view.paused:
        now = str(wording.PAUSED)
    elif view.next_round_at:
        now = t(
            "Round {round} starts in {time}.",
            round=number + 1,
            time=clocks.until(view.next_round_at),
        )
    elif number:
        now = t(
            "Round {number} of {rounds}. Tables still playing: {tables}.",
            number=number,
            rounds=view.rounds,
            tables=view.tables_playing,
        )
    elif view.starts_at:
        now = t("It starts in {time}.", time=clocks.until(view.starts_at))
    else:
        now = t("It starts when the organiser says.")
    if why_out:
        return f"{now}{why_out}"
    return now + " " + t("You are knocked out.") if you.eliminated else now


class Tournament:
    def __init__(
        self,
        api: Client,
        console: Console,
        me: Account,
        tournament_id: str,
        code: str | None = None,
    ) -> None:
        self.api, self.console, self._me = api, console, me.id
        self.id = tournament_id
        self.view = api.tournament(self.id, invite_code=code)
        # With it, a private tournament can still be read after withdrawing.
        self._code = code or self.view.invite_code
        self._last_shown: list[str] = []

    def open(self) -> str | None:
        """Show the terms, offer to enter, and then `follow` the tournament."""
        view = self.view
        self.console.say("", *_terms(view))
        if view.refusal:
            self.console.say(view.refusal)
        elif not _part(view).entered:
            if not self.console.confirm(t("Enter?"), default=True):
                return None
            self.view = self.api.join_tournament(self.id, self._code)
            self.console.say(t("You have entered."))
        return self.follow()

    def follow(self) -> str | None:
        """Follow it until it is over or the player steps away. Return any game to go on to."""
        while True:
            game_id = self.game_id
            if self.view.round > bool(game_id):
                self._show_leaders()
            if game_id:
                self.console.say(
                    "", t("Your table is ready. You can also type: standings, withdraw.")
                )
                table = Table(self.api, self.console, game_id, self._obey)
                following = table.play()
                if table.view.status == "active":
                    return following
                self._refresh()
            elif not self._wait():
                return None

    def _wait(self) -> bool:
        """Wait for a change. Return False if it is over, or if the player steps away."""
        you, stage = _part(self.view), _stage(self.view)
        self.console.say(_situation(self.view))
        if self.view.status not in LIVE:
            return False
        playing = you.entered and not you.eliminated
        self.console.say(
            str(HINT) if playing else t("Stay here to follow it, or type: standings, menu.")
        )
        news: Future[None] | None = None
        while _stage(self.view) == stage:
            news = news or in_background(partial(self._await_change, stage))
            line = self.console.listen(
                t("tournament>") + " ", [news], lambda text: bool(typed.move(text))
            )
            if line is None:
                news.result()
                news = None
                self._refresh()
            elif vocabulary.whole_command(line) in ("menu", "back"):
                return False
            elif not self._obey(vocabulary.whole_command(line)):
                self.console.say(str(HINT))
            elif you.entered and not _part(self.view).entered:
                return False
        return True

    def _await_change(self, stage: tuple[object, ...]) -> None:
        for update in self.api.watch_tournament(self.id, invite_code=self._code):
            if isinstance(update.data, TournamentView) and _stage(update.data) != stage:
                return

    @property
    def game_id(self) -> str | None:
        return _part(self.view).game_id

    def _refresh(self) -> None:
        self.view = self.api.tournament(self.id, invite_code=self._code)

    def _obey(self, word: str) -> bool:
        """Obey one of the tournament's commands. Return False if the word is not one."""
        try:
            if word == "standings":
                self.console.say(*self._lines(list(self._standings())))
            elif word == "withdraw":
                question = t("Withdraw, and resign any game that you are in?")
                if self.console.confirm(question, default=False):
                    self.view = self.api.withdraw_from_tournament(self.id)
                    self.console.say(str(WITHDRAWN["withdrew"]))
        except SignedOut:
            raise
        except Refused as refusal:
            self.console.say(str(refusal))
        return word in ("standings", "withdraw")

    def _standings(self) -> Iterator[StandingsRow]:
        return self.api.standings(self.id, invite_code=self._code)

    def _show_leaders(self) -> None:
        rest = self._standings()
        rows = list(islice(rest, LEADERS_SHOWN))
        if _part(self.view).entered and all(row.player.id != self._me for row in rows):
            rows += islice((row for row in rest if row.player.id == self._me), 1)
        if (lines := self._lines(rows)) != self._last_shown:
            self.console.say("", *lines)
            self._last_shown = lines

    def _lines(self, rows: list[StandingsRow]) -> list[str]:
        rank, points, player = t("Rank  Points  Player").split("  ", 2)
        first, second = max(4, layout.width(rank)), max(6, layout.width(points))
        lines = [f"{layout.padded(rank, first)}  {layout.padded(points, second)}  {player}"]
        for row in rows:
            name = wording.labelled(row.player)
            about: list[object] = [
                t("{name} (you)", name=name) if row.player.id == self._me else name
            ]
            if row.withdrawn_because:
                about.append(MARKS.get(row.withdrawn_because, t("withdrawn")))
            elif row.eliminated:
                about.append(t("knocked out"))
            score = format_decimal(row.points, "0.00", language.locale(language.current()))
            lines.append(f"{row.rank:{first}}  {score:>{second}}  {in_a_row(about)}")
        return lines
