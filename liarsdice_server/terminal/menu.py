"""The main menu: your games and invitations, and the ways to start another."""

from itertools import islice

from liarsdice_server.terminal import account, seating, typed, wording
from liarsdice_server.terminal.api import Api, Json, Refused
from liarsdice_server.terminal.console import Console
from liarsdice_server.terminal.table import Table
from liarsdice_server.terminal.typed import Unclear

ENDED_GAMES_SHOWN = 3
LOBBY_SHOWN = 30
HINT = "Type a game's number, or: bots, new, join LINK, lobby, quick, games, help, quit."
HELP = (
    "  NUMBER          open that game from the last list",
    "  bots [OPTIONS]  play against bots, as in: bots 3 hard perudo",
    "  new [OPTIONS]   make a table and invite people, as in: new 4 public 10m",
    "  quick [OPTIONS] be matched with others who chose the same seats, rules and clock",
    "  join LINK       sit down by an invite link, or by a game's id and code",
    "  lobby           list open public tables",
    "  games           list your games and invitations",
    "  decline NUMBER  turn down an invitation",
    "  register        keep a guest account, by giving it a name and password",
    "  sign out, quit",
    "Options, in any order: the number of bots or seats; easy, normal or hard; public;",
    "the time for a turn (60s, 10m, 2h; 1d by default); and the rules:",
)


class Menu:
    def __init__(self, api: Api, console: Console, presets: dict[str, Json], me: Json) -> None:
        self.api, self.console, self.presets, self.me = api, console, presets, me
        self._listed: list[str] = []

    def run(self) -> None:
        """Returns once the player has signed out."""
        self.console.say(f"You are {self.me['username']} at {self.api.server}.")
        self._list_games()
        while self.api.token:
            try:
                if game_id := self._obey(self.console.choose("menu> ")):
                    Table(self.api, self.console, game_id).play()
                    self._list_games()
            except (Refused, Unclear) as error:
                self.console.say(str(error))

    def _obey(self, line: str) -> str | None:
        """The id of a game to open, if the command leads to one."""
        api, console = self.api, self.console
        word, rest = typed.command(line)
        if word.isdecimal() and not rest:
            return seating.join(api, console, self._numbered(word))
        if word == "join" and rest.isdecimal():
            return seating.join(api, console, self._numbered(rest))
        if word == "join" or typed.INVITE.search(word):
            return seating.join(api, console, *typed.invite(line))
        if word in ("bots", "bot"):
            return seating.against_bots(api, typed.options(rest, self.presets))
        if word == "new":
            return seating.host(api, typed.options(rest, self.presets))
        if word == "quick":
            options = typed.options(typed.tidy(rest).removeprefix("match"), self.presets)
            return seating.quick_match(api, console, options, self.presets[options.rules])
        if word in ("", "games", "invitations", "menu"):
            self._list_games()
        elif word == "lobby":
            self._list_lobby()
        elif word == "decline":
            api.send("DELETE", f"/me/invitations/{self._numbered(rest)}")
            self._list_games()
        elif word == "register":
            self._register()
        elif typed.tidy(line).replace(" ", "") in ("signout", "logout"):
            self._sign_out()
        elif word in ("help", "?"):
            presets = [f"  {name}: {each['description']}" for name, each in self.presets.items()]
            console.say(*HELP, *presets)
        else:
            raise Unclear(f"That is not clear. {HINT}")
        return None

    def _numbered(self, text: str) -> str:
        numbered = {str(number): game_id for number, game_id in enumerate(self._listed, 1)}
        if text not in numbered:
            raise Unclear("No game in the last list has that number. Type games or lobby.")
        return numbered[text]

    def _list_games(self) -> None:
        rows: list[tuple[str, str]] = []
        ended: list[tuple[str, str]] = []
        for game in self.api.each("/me/games"):
            live = game["status"] in ("waiting", "active")
            (rows if live else ended).append((game["id"], wording.summary(game)))
            if len(ended) == ENDED_GAMES_SHOWN:
                break
        for invitation in self.api.each("/me/invitations"):
            inviter, game = invitation["inviter"]["username"], invitation["game"]
            rows.append((game["id"], f"INVITED by {inviter}, {wording.summary(game)}"))
        self._list("Your games:" if rows or ended else "You have no games yet.", rows + ended)

    def _list_lobby(self) -> None:
        games = islice(self.api.each("/games", status="waiting"), LOBBY_SHOWN)
        rows = [(game["id"], wording.summary(game)) for game in games]
        self._list("Open tables:" if rows else "No table is open. Make one with: new public", rows)

    def _list(self, heading: str, rows: list[tuple[str, str]]) -> None:
        self._listed = [game_id for game_id, _ in rows]
        lines = [f"{number:3}  {text}" for number, (_, text) in enumerate(rows, 1)]
        self.console.say("", heading, *lines, HINT)

    def _register(self) -> None:
        if self.me["kind"] != "guest":
            raise Unclear("You are registered already. Sign out to make another account.")
        self.me = account.keep(self.api, self.console)
        self.console.say(f"You are now {self.me['username']}.")

    def _sign_out(self) -> None:
        question = "A guest cannot sign in again, unless you register first. Sign out? [y/N] "
        if self.me["kind"] != "guest" or typed.tidy(self.console.choose(question)) in ("y", "yes"):
            account.sign_out(self.api, self.console)
