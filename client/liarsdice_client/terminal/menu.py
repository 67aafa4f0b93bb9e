"""The main menu: your games and invitations, and the ways to start another."""

import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

from liarsdice_client import Client, Refused, SignedOut
from liarsdice_client.models import Account, TournamentSummary
from liarsdice_client.terminal import (
    account,
    coaching,
    layout,
    seating,
    switch,
    talk,
    tournament,
    typed,
    vocabulary,
    wording,
)
from liarsdice_client.terminal.console import Console
from liarsdice_client.terminal.language import mark, t
from liarsdice_client.terminal.table import Table
from liarsdice_client.terminal.tournament import Tournament
from liarsdice_client.terminal.typed import Unclear

ENDED_GAMES_SHOWN = 3
LOBBY_SHOWN = 30
HINT = mark(
    "Type a number, or: bots, new, join LINK, lobby, quick, tournaments, games, language, help, "
    "quit."
)
HELP = (
    mark("NUMBER  open that game or tournament from the last list"),
    mark("bots [OPTIONS]  play against bots, as in: bots 3 hard perudo"),
    mark("new [OPTIONS]  make a table and invite people, as in: new 4 public 10m"),
    mark("quick [OPTIONS]  be matched with others who chose the same seats, rules and clock"),
    mark("join LINK  sit down or enter by an invite link, or by an id and code"),
    mark("lobby  list open public tables"),
    mark("tournaments  list your tournaments and public ones"),
    mark("next  open the most urgent game that waits for you"),
    mark("games  list your games and invitations"),
    mark("rematch, review  play your last game's opponents again; see where it was won or lost"),
    mark("say TEXT, talk  speak at your last table; read what was said there"),
    mark("rules  list the house rules that bots and new can take"),
    mark("decline NUMBER  turn down an invitation"),
    mark("register  keep a guest account, by giving it a name and password"),
    mark("language  play in another language"),
    mark("sign out, quit  end this sign-in; close the program"),
)
NUMBER_HINT = mark("Rematch, review and talk also take a game's NUMBER.")
OPTIONS_HINT = mark(
    "Options, in any order: the number of bots or seats; easy, normal, hard or master; public; "
    "rated; the time for a turn (60s, 10m, 2h, or live, relaxed, by the day; 1d by default); a "
    "time bank (bank=5m); a limit on the game (limit=2h); quiet=off; and one of the presets "
    "below."
)
HOUSE_RULES_HINT = mark(
    "Add house rules by name, as in: bots common dice=3. Type rules to list them."
)


class Menu:
    def __init__(self, api: Client, console: Console, me: Account) -> None:
        self.api, self.console, self.me = api, console, me
        self._read_rules()
        self._listed: list[str] = []
        self._tournaments: set[str] = set()
        self._last_table: Table | None = None

    def _read_rules(self) -> None:
        book = self.api.rules()
        self.presets = {preset.name: preset for preset in book.presets}
        self.rule_options = book.options

    def run(self) -> None:
        """Take commands until the player signs out."""
        self.console.say(
            t("You are {name} at {address}.", name=self.me.username, address=self.api.url)
        )
        self._list_games()
        while self.api.token:
            try:
                if game_id := self._obey(self.console.choose(t("menu>") + " ")):
                    while game_id:
                        game_id = self._play(game_id)
                    self._list_games()
            except SignedOut:
                raise
            except (Refused, Unclear) as error:
                self.console.say(str(error))

    def _play(self, game_id: str) -> str | None:
        """Play a game. A tournament's game is played within it, so that the next round follows."""
        table = Table(self.api, self.console, game_id)
        self._last_table = table
        label = table.view.tournament
        # One who was removed from a private tournament may still have a game to finish.
        event = self._tournament(label.id) if label else None
        return event.follow() if event and event.game_id == game_id else table.play()

    def _join(self, found_id: str, code: str | None = None, *, linked: bool = False) -> str | None:
        """Open a tournament or join a game. An id alone does not say which it is."""
        if linked:
            event: Tournament | None = Tournament(self.api, self.console, self.me, found_id, code)
        else:
            event = self._tournament(found_id, code)
        if event is None:
            return seating.join(self.api, self.console, found_id, code)
        self._last_table = None
        following = event.open()
        if not following:
            self._list_games()
        return following

    def _tournament(self, found_id: str, code: str | None = None) -> Tournament | None:
        with suppress(Refused):
            return Tournament(self.api, self.console, self.me, found_id, code)
        return None

    def _obey(self, line: str) -> str | None:
        """Do what was typed, and return the id of a game to open if it leads to one."""
        api, console = self.api, self.console
        word, rest = vocabulary.command(line)
        if word.isdecimal() and not rest:
            return self._join(self._numbered(word))
        if word == "join" and rest.isdecimal():
            return self._join(self._numbered(rest))
        if word == "join" or typed.INVITE.search(word):
            return self._join(*typed.invite(line), linked="/tournaments/" in line.lower())
        if word in ("bots", "bot"):
            return seating.against_bots(api, self._options(rest))
        if word == "next":
            return seating.next_turn(api)
        if word == "new":
            return seating.host(api, self._options(rest))
        if word == "quick":
            options = self._options(vocabulary.tidy(rest).removeprefix("match"))
            return seating.quick_match(api, console, options, self.presets[options.rules])
        if word == "rematch":
            return api.rematch(self._game_meant(rest)).id
        if word == "review":
            coaching.review(api, console, self._game_meant(rest))
        elif word == "talk":
            talk.Talk(api, console, self._game_meant(rest)).recall()
        elif word == "say" and self._last_table:
            self._last_table.talk.say(rest)
        elif word == "say":
            raise Unclear(t("Open a game first, by its number."))
        elif word in ("", "games", "invitations", "menu"):
            self._list_games()
        elif word == "lobby":
            self._list_lobby()
        elif word in ("tournaments", "tournament"):
            rows = self._tournament_rows(api.my_tournaments, api.tournaments)
            self._list(t("Tournaments:") if rows else t("No tournament is open or running."), rows)
        elif word == "decline":
            self._decline(self._numbered(rest))
        elif word == "register":
            self._register()
        elif vocabulary.whole_command(line).replace(" ", "") in ("signout", "logout"):
            self._sign_out()
        elif word in ("help", "?"):
            console.say(*layout.help_lines(HELP), str(NUMBER_HINT))
            console.say(*layout.wrapped(str(OPTIONS_HINT), shutil.get_terminal_size().columns))
            presets = layout.columns((name, p.description) for name, p in self.presets.items())
            console.say(*presets, str(HOUSE_RULES_HINT))
        elif word == "language":
            if switch.choose(api, console, rest):
                switch.remember(api, console)
                self._read_rules()
                self._list_games()
        elif word == "rules":
            console.say(*wording.rule_options(self.rule_options))
        else:
            raise Unclear(" ".join([t("That is not clear."), str(HINT)]))
        return None

    def _options(self, text: str) -> typed.Options:
        values = {o.name: [each.value for each in o.values] for o in self.rule_options}
        return typed.options(text, self.presets, values)

    def _numbered(self, text: str) -> str:
        numbered = {str(number): game_id for number, game_id in enumerate(self._listed, 1)}
        text = vocabulary.tidy(text)
        if text not in numbered:
            raise Unclear(t("No game in the last list has that number. Type games or lobby."))
        return numbered[text]

    def _game_meant(self, number: str) -> str:
        """Return the game with this number, or else the last one opened or finished."""
        if number:
            return self._numbered(number)
        if self._last_table:
            return self._last_table.id
        for game in self.api.my_games(status="finished"):
            return game.id
        raise Unclear(t("You have not finished a game yet."))

    def _list_games(self) -> None:
        rows: list[tuple[str, str]] = []
        ended: list[tuple[str, str]] = []
        for game in self.api.my_games():
            live = game.status in ("waiting", "active")
            (rows if live else ended).append((game.id, wording.summary(game)))
            if len(ended) == ENDED_GAMES_SHOWN:
                break
        for invitation in self.api.invitations():
            inviter, game = wording.labelled(invitation.inviter), invitation.game
            rows.append(
                (
                    game.id,
                    t("INVITED by {inviter}, {game}", inviter=inviter, game=wording.summary(game)),
                )
            )
        rows += self._tournament_rows(self.api.my_tournaments)
        self._list(t("Your games:") if rows or ended else t("You have no games yet."), rows + ended)
        if self.api.maintenance().paused:
            self.console.say(str(wording.PAUSED))

    def _tournament_rows(
        self, *listings: Callable[..., Iterable[TournamentSummary]]
    ) -> list[tuple[str, str]]:
        found = {row.id: row for listing in listings for row in tournament.live(listing)}
        self._tournaments |= found.keys()
        return [(found_id, tournament.summary(row)) for found_id, row in found.items()]

    def _decline(self, found_id: str) -> None:
        if found_id not in self._tournaments:
            self.api.decline(found_id)
        elif (you := self.api.tournament(found_id).you) and you.invited:
            self.api.withdraw_from_tournament(found_id)
        else:
            raise Unclear(t("That is not an invitation. To leave, open it and type withdraw."))
        self._list_games()

    def _list_lobby(self) -> None:
        games = islice(self.api.lobby(), LOBBY_SHOWN)
        rows = [(game.id, wording.summary(game)) for game in games]
        self._list(
            t("Open tables:") if rows else t("No table is open. Make one with: new public"), rows
        )

    def _list(self, heading: str, rows: list[tuple[str, str]]) -> None:
        self._listed = [game_id for game_id, _ in rows]
        lines = [f"{number:3}  {text}" for number, (_, text) in enumerate(rows, 1)]
        self.console.say("", heading, *lines, str(HINT))

    def _register(self) -> None:
        if self.me.kind != "guest":
            raise Unclear(t("You are registered already. Sign out to make another account."))
        self.me = account.keep(self.api, self.console)
        self.console.say(t("You are now {name}.", name=self.me.username))

    def _sign_out(self) -> None:
        question = t("A guest cannot sign in again, unless you register first. Sign out?")
        if self.me.kind != "guest" or self.console.confirm(question, default=False):
            account.sign_out(self.api, self.console)
