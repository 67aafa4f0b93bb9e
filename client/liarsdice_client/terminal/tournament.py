"""Following one tournament: entering it, waiting for each round, and going to your table."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from itertools import islice

from liarsdice_client import Client, Refused, SignedOut
from liarsdice_client.models import (
    Account,
    StandingsRow,
    TournamentPart,
    TournamentSummary,
    TournamentView,
)
from liarsdice_client.terminal import clocks, typed, wording
from liarsdice_client.terminal.console import Console, in_background
from liarsdice_client.terminal.table import Table

LISTED, LEADERS_SHOWN = 15, 10
LIVE = ("open", "running")
HINT = "Stay here to be taken to your table, or type: standings, withdraw, menu."
CANCELLED = {
    "organiser": "Its organiser called it off.",
    "operator": "An operator called it off.",
    "too_few_entrants": "Too few had entered.",
    "organiser_stopped": "Its organiser can no longer run it.",
    "expired": "Nobody started it.",
}
WITHDRAWN = {
    "withdrew": "You have withdrawn.",
    "removed": "The organiser removed you.",
    "no_show": "You were withdrawn for not turning up.",
    "operator": "An operator removed you.",
    "suspended": "You were withdrawn while your account was suspended.",
}
MARKS = {
    "removed": "removed",
    "operator": "removed by an operator",
    "no_show": "did not turn up",
    "suspended": "suspended",
    "closed": "account closed",
    "app_withdrawn": "app withdrawn",
}


def live(listing: Callable[..., Iterable[TournamentSummary]]) -> list[TournamentSummary]:
    """Return the tournaments of a list that are not over."""
    return [row for status in LIVE for row in islice(listing(status=status), LISTED)]


def _part(view: TournamentSummary) -> TournamentPart:
    assert view.you, "It is None only for a reader with no token."
    return view.you


def summary(view: TournamentSummary) -> str:
    you = _part(view)
    part = "ENTERED, " if you.entered else "INVITED, " if you.invited else ""
    state = f"round {view.round} of {view.rounds}" if view.round else view.status
    about = f"{view.format}, {view.entrants} entered, {clocks.summary(view.clock)}"
    return f"tournament, {part}{state}: {view.name} ({about})"


def _terms(view: TournamentView) -> list[str]:
    plan = f"Swiss: {view.rounds} round{'s' * (view.rounds != 1)}"
    if view.format == "knockout":
        plan = f"Knockout: the best {view.advance} of each table go on"
    return [
        f"Tournament: {view.name}",
        f"Organised by {view.organiser.username}, with {view.entrants} entered.",
        f"{plan}, at tables of up to {view.table_size}.",
        *wording.rules(view),
        *clocks.terms(view.clock, allow_vacation=False, lives=bool(view.rules.lives)),
        "Its games are rated." if view.rated else "Not rated.",
        f"It takes at most {clocks.duration(view.longest_seconds)}.",
    ]


def _stage(view: TournamentView) -> tuple[object, ...]:
    return view.status, view.round, view.next_round_at, view.paused, _part(view)


def _situation(view: TournamentView) -> str:
    you, number = _part(view), view.round
    why_out = ""
    if you.withdrawn_because:
        why_out = f" {WITHDRAWN.get(you.withdrawn_because, 'You were withdrawn.')}"
    if view.status == "cancelled":
        return f"The tournament was cancelled. {CANCELLED.get(view.cancelled_because or '', '')}"
    if view.status == "finished":
        place = f" You placed {you.final_rank} of {view.entrants}."
        return f"The tournament is over.{why_out}{place * bool(you.final_rank)}"
    if view.paused:
        now = wording.PAUSED
    elif view.next_round_at:
        now = f"Round {number + 1} starts in {clocks.until(view.next_round_at)}."
    elif number:
        now = f"Round {number} of {view.rounds}. Tables still playing: {view.tables_playing}."
    elif view.starts_at:
        now = f"It starts in {clocks.until(view.starts_at)}."
    else:
        now = "It starts when the organiser says."
    if why_out:
        return f"{now}{why_out}"
    return f"{now} You are knocked out." if you.eliminated else now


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
            if not self.console.confirm("Enter?", default=True):
                return None
            self.view = self.api.join_tournament(self.id, self._code)
            self.console.say("You have entered.")
        return self.follow()

    def follow(self) -> str | None:
        """Follow it until it is over or the player steps away. Return any game to go on to."""
        while True:
            game_id = self.game_id
            if self.view.round > bool(game_id):
                self._show_leaders()
            if game_id:
                self.console.say("", "Your table is ready. You can also type: standings, withdraw.")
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
        self.console.say(HINT if playing else "Stay here to follow it, or type: standings, menu.")
        news: Future[None] | None = None
        while _stage(self.view) == stage:
            news = news or in_background(partial(self._await_change, stage))
            line = self.console.listen("tournament> ", [news], lambda text: bool(typed.move(text)))
            if line is None:
                news.result()
                news = None
                self._refresh()
            elif typed.tidy(line) in ("menu", "back"):
                return False
            elif not self._obey(typed.tidy(line)):
                self.console.say(HINT)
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
                question = "Withdraw, and resign any game that you are in?"
                if self.console.confirm(question, default=False):
                    self.view = self.api.withdraw_from_tournament(self.id)
                    self.console.say(WITHDRAWN["withdrew"])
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
        lines = ["Rank  Points  Player"]
        for row in rows:
            you = " (you)" * (row.player.id == self._me)
            out = ", out" * row.eliminated
            if row.withdrawn_because:
                out = f", {MARKS.get(row.withdrawn_because, 'withdrawn')}"
            name = wording.labelled(row.player)
            lines.append(f"{row.rank:4}  {row.points:6.2f}  {name}{you}{out}")
        return lines
