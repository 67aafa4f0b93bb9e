"""Sitting at one table: following its log, and sending the player's moves."""

from concurrent.futures import Future
from functools import partial

from liarsdice_server.terminal import typed, wording
from liarsdice_server.terminal.api import Api, Json, Refused
from liarsdice_server.terminal.console import Console, in_background

LEAVE_RUNNING = "  menu, quit         step away; you keep your seat, and the clock runs"
SEATING_HELP = (
    "  invite NAME        invite a player",
    "  bot [LEVEL]        seat an easy, normal or hard bot (host only)",
    "  start              start with those seated (host only)",
    "  leave              give up your seat",
    LEAVE_RUNNING,
)
PLAY_HELP = (
    "  4 3, four threes   bid that all the hands together hold at least four threes",
    "  liar               call the last bid; whoever is wrong loses dice",
    "  exact              claim that the last bid is spot on, where the rules allow it",
    "  resign             give up the game",
    "  rules              show this table's rules and clock",
    LEAVE_RUNNING,
)


class Table:
    def __init__(self, api: Api, console: Console, game_id: str) -> None:
        self.api, self.console = api, console
        self.path = f"/games/{game_id}"
        self.view = api.get(self.path)
        self._seen = 0

    def play(self) -> None:
        """Returns when the game is over or the player steps away."""
        self.console.say("", *wording.terms(self.view))
        if self.view["status"] == "waiting":
            self._show_invite()
        else:
            self.console.say("Bid like 4 3 or four threes, or call with liar. Type help for more.")
        self._show(self.view)
        news: Future[Json] | None = None
        while self.view["status"] in ("waiting", "active"):
            news = news or in_background(
                partial(self.api.poll, f"{self.path}/events", after=self._seen)
            )
            line = self.console.listen("move> " if self._my_turn else "> ", news, self._is_early)
            if line is None:
                events, news = news.result()["results"], None
                if events and events[-1]["seq"] > self._seen:
                    self._show(self.api.get(self.path))
            elif not self._obey(line):
                return

    @property
    def _my_turn(self) -> bool:
        return bool(self.view["you"] and self.view["you"]["legal"])

    def _is_early(self, line: str) -> bool:
        return not self._my_turn and typed.move(line) is not None

    def _show_invite(self) -> None:
        game_id, code = self.view["id"], self.view["invite_code"]
        link = f"{self.api.server}/#/games/{game_id}" + (f"?code={code}" if code else "")
        self.console.say(f"Invite link: {link}", *SEATING_HELP)

    def _show(self, view: Json) -> None:
        if view["version"] <= self._seen:
            return
        log = self.api.each(f"{self.path}/events", after=self._seen)
        # The log may already have run ahead of the view, whose turn is the one we would send.
        events = [event for event in log if event["seq"] <= view["version"]]
        if not self._seen:
            deals = [at for at, event in enumerate(events) if event["type"] == "round_started"]
            events = events[deals[-2] :] if len(deals) > 1 else events
        self.view, self._seen = view, view["version"]
        lines = [line for event in events for line in wording.event(view, event)]
        if view["status"] == "waiting":
            lines.append(f"{wording.seated(view)}: {wording.players(view)}.")
        elif view["status"] == "active":
            lines += wording.situation(view)
        self.console.say(*lines)

    def _obey(self, line: str) -> bool:
        """False once the player is done with this table."""
        word, rest = typed.command(line)
        waiting = self.view["status"] == "waiting"
        try:
            if move := typed.move(line):
                self._move(move)
            elif word in ("menu", "back"):
                return False
            elif word in ("help", "?"):
                self.console.say(*(SEATING_HELP if waiting else PLAY_HELP))
            elif word == "rules":
                self.console.say(*wording.terms(self.view))
            elif waiting and word == "leave":
                self.api.act(f"{self.path}/leave")
                return False
            elif waiting and word == "start":
                self._show(self.api.act(f"{self.path}/start"))
            elif waiting and word == "bot":
                self._show(self.api.act(f"{self.path}/bots", {"level": rest or "normal"}))
            elif waiting and word == "invite":
                sent = self.api.act(f"{self.path}/invitations", {"username": rest})
                self.console.say(f"Invited {sent['player']['username']}.")
            elif word:
                hint = "invite NAME, bot, start" if waiting else "4 3, four threes, liar"
                self.console.say(f"That is not clear. Try {hint} or help.")
        except Refused as refusal:
            stale = refusal.code == "stale_turn"
            self.console.say(
                "Play had moved on, so that was not played." if stale else str(refusal)
            )
            self._show(self.api.get(self.path))
        return True

    def _move(self, move: Json) -> None:
        if self.view["turn"] is None:
            self.console.say("The game has not started.")
        else:
            body = move | {"turn": self.view["turn"]["number"]}
            self._show(self.api.act(f"{self.path}/moves", body))
