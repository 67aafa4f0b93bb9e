"""Sitting at one table: following its log, and sending the player's moves."""

import time
from collections.abc import Callable
from concurrent.futures import Future

from liarsdice_client import Call, Client, Exact, Move, Refused, SignedOut
from liarsdice_client.models import GameView, ResolvedRules
from liarsdice_client.terminal import (
    coaching,
    layout,
    seating,
    situation,
    typed,
    vocabulary,
    wording,
)
from liarsdice_client.terminal.console import POLL_SECONDS, Console, in_background
from liarsdice_client.terminal.language import Message, mark, t
from liarsdice_client.terminal.talk import Talk
from liarsdice_client.terminal.typed import Unclear

# A line that arrives this soon after a new bid was begun before that bid could be read.
READING_SECONDS = 1.5
TALKING = mark("say TEXT, talk  speak to the table; read what has been said")
LEAVE_RUNNING = mark("menu, quit  step away; you keep your seat, and the clock runs")
SEATING_HELP = (
    mark("invite NAME  invite a player"),
    mark("bot [LEVEL]  seat an easy, normal, hard or master bot (host only)"),
    mark("start  start with those seated (host only)"),
    mark("leave  give up your seat"),
    TALKING,
    LEAVE_RUNNING,
)
PLAY_HELP = (
    mark("4 3, four threes  bid that all the hands together hold at least four threes"),
    mark("liar  call the last bid; whoever is wrong loses"),
    mark("exact  claim that the last bid is spot on, where the rules allow it"),
    mark("order 4 fives  call for you if that bid or more of its face comes; or: order off"),
    mark("hint  the odds and a master's advice, if you play bots alone"),
    mark("resign  give up the game"),
    mark("rules  show this table's rules and clock"),
    mark("next  go to the most urgent of your other games that wait for you"),
    TALKING,
    LEAVE_RUNNING,
)


def _house_moves(rules: ResolvedRules) -> list[Message]:
    """List how to type the moves that this table's rules add."""
    lines = {
        mark("2 stars  bid on stars, which are shown as *"): rules.ones == "stars",
        mark("5 4 pure, 5 4 zhai  bid five fours, with ones not counting"): rules.ones == "zhai",
        mark("3 5 down, 3 5 up  open a round and choose its direction"): rules.direction
        == "opener",
        mark("4 3 show 3 3  bid, show two threes and roll the rest again"): rules.reroll == "show",
        mark("pass, paso  claim a special hand in place of raising"): rules.passing == "paso",
        mark("liar  can also be typed out of turn"): rules.callers != "next",
        mark("exact  can be typed out of turn"): rules.exact_callers != "next",
    }
    return [line for line, applies in lines.items() if applies]


class Table:
    def __init__(
        self,
        api: Client,
        console: Console,
        game_id: str,
        obey_more: Callable[[str], bool] = lambda _: False,
    ) -> None:
        """`obey_more` is offered each word that the table does not know."""
        self.api, self.console, self._obey_more = api, console, obey_more
        self.id = game_id
        self.view = api.game(game_id)
        # With it, a private table can still be read to learn why the seat has gone.
        self._code = self.view.invite_code
        self.talk = Talk(api, console, game_id)
        self._seen = 0
        # When a turn in which the player could have spoken was last replaced on the screen.
        self._overtaken_at: float | None = None

    def play(self) -> str | None:
        """Play until the game is over or the player steps away. Return any game to go on to."""
        self.console.say("", *wording.terms(self.view))
        if self.view.status == "waiting":
            self.console.say(t("Invite link: {link}", link=self.api.invite_link(self.view)))
            self.console.say(*layout.help_lines(SEATING_HELP))
        else:
            self.console.say(
                t("Bid like 4 3 or four threes, or call with liar. Type help for more.")
            )
        if house_moves := _house_moves(self.view.rules):
            self.console.say(t("This table has more moves:"), *layout.help_lines(house_moves))
        self._show(self.view)
        news: Future[int] | None = None
        while self.view.you and not self.view.over:
            news = news or in_background(self._await_events)
            prompt = t("move>") + " " if self._my_turn else "> "
            line = self.console.listen(prompt, [news, *self.talk.listen()], self._is_early)
            if line is None:
                self.talk.show_news()
                if news.done():
                    latest, news = news.result(), None
                    if latest > self._seen:
                        self._refresh()
            elif vocabulary.whole_command(line) in ("next", "next game"):
                try:
                    return seating.next_turn(self.api, besides=self.view.id)
                except Unclear as none:
                    self.console.say(str(none))
            elif not self._obey(line):
                break
        if self.view.status == "finished" and not self.view.tournament:
            self.console.say(t("You can now type: rematch, review, say TEXT."))
        return None

    def _await_events(self) -> int:
        log = self.api.events(self.id, after=self._seen, wait=POLL_SECONDS, invite_code=self._code)
        return max((event.seq for event in log), default=0)

    def _refresh(self) -> None:
        self._show(self.api.game(self.id, invite_code=self._code))

    @property
    def _my_turn(self) -> bool:
        return bool(self.view.you and self.view.you.legal)

    def _is_early(self, line: str) -> bool:
        for_a_turn = typed.move(line) is not None or vocabulary.whole_command(line) == "hint"
        return for_a_turn and not self._my_turn

    def _show(self, view: GameView) -> None:
        if view.version <= self._seen:
            return
        log = self.api.events(self.id, after=self._seen, invite_code=self._code)
        # The log may already have run ahead of the view, whose turn is the one we would send.
        events = [event for event in log if event.seq <= view.version]
        if not self._seen:
            deals = [at for at, event in enumerate(events) if event.type == "round_started"]
            events = events[deals[-2] :] if len(deals) > 1 else events
        was, self.view, self._seen = self.view, view, view.version
        if was.you and not view.you:
            me = was.seats[was.you.seat].player.id
            self.console.say(wording.unseated(me, events))
            return
        if was.you and was.turn and view.turn and was.turn.number != view.turn.number:
            could_speak = was.you.out_of_turn.call or was.you.out_of_turn.exact
            if could_speak:
                self._overtaken_at = time.monotonic()
        lines = [wording.rated(view)] if view.rated != was.rated else []
        lines += [line for event in events for line in wording.event(view, event)]
        if view.status == "waiting":
            lines.append(f"{wording.seated(view)}: {wording.players(view)}.")
        elif view.status == "active":
            lines += situation.describe(view)
        self.console.say(*lines)

    def _obey(self, line: str) -> bool:
        """Do what was typed. Return False once the player is done with this table."""
        word, rest = vocabulary.command(line)
        waiting = self.view.status == "waiting"
        legal = self.view.you.legal if self.view.you else None
        try:
            if move := typed.move(line, legal.others if legal else ()):
                self._move(move)
            elif word in ("menu", "back"):
                return False
            elif word in ("help", "?"):
                playing = (*_house_moves(self.view.rules), *PLAY_HELP)
                self.console.say(*layout.help_lines(SEATING_HELP if waiting else playing))
            elif word == "rules":
                self.console.say(*wording.terms(self.view))
            elif word == "say":
                self.talk.say(rest)
            elif word == "talk":
                self.talk.recall()
            elif word in ("order", "orders"):
                self._order(rest)
            elif word == "hint":
                self.console.say(*coaching.hint(self.view, self.api.hint(self.id)))
            elif word in ("rematch", "review"):
                self.console.say(t("That is for when this game is over."))
            elif waiting and word == "leave":
                self.api.leave(self.id)
                return False
            elif waiting and word == "start":
                self._show(self.api.start(self.id))
            elif waiting and word == "bot":
                level = vocabulary.in_english(rest, vocabulary.OPTIONS)
                self._show(self.api.add_bot(self.id, level or "normal"))
            elif waiting and word == "invite":
                self._invite(rest)
            elif word and not self._obey_more(word):
                self.console.say(
                    t("That is not clear. Try invite NAME, bot, start or help.")
                    if waiting
                    else t("That is not clear. Try 4 3, four threes, liar or help.")
                )
        except SignedOut:
            raise
        except Unclear as error:
            self.console.say(str(error))
        except Refused as refusal:
            stale = refusal.code == "stale_turn"
            self.console.say(
                t("Play had moved on, so that was not played.") if stale else str(refusal)
            )
            self._refresh()
        return True

    def _invite(self, text: str) -> None:
        if not (names := typed.names(text)):
            raise Unclear(t("Type invite and then a name, or several with commas between them."))
        for name in names:
            try:
                sent = self.api.invite(self.id, name)
            except SignedOut:
                raise
            except Refused as refusal:
                self.console.say(t("{name} was not invited: {refusal}", name=name, refusal=refusal))
            else:
                self.console.say(t("Invited {name}.", name=sent.player.username))

    def _move(self, move: Move) -> None:
        if self.view.turn is None:
            self.console.say(t("The game has not started."))
        elif isinstance(move, Call | Exact) and self._was_overtaken():
            self.console.say(t("Play moved on as you typed. Type it again if you still mean it."))
        else:
            self._show(self.api.move(self.id, move, turn=self.view.turn.number))
        self._overtaken_at = None

    def _was_overtaken(self) -> bool:
        """Whether the line just typed may have been meant for the bid before the one shown."""
        if self._overtaken_at is None or not self.console.is_terminal:
            return False
        return time.monotonic() - self._overtaken_at < READING_SECONDS

    def _order(self, text: str) -> None:
        if self.view.round is None:
            raise Unclear(t("The game has not started."))
        if not text:
            view = self.api.game(self.id)
        elif call_at := typed.order(text):
            view = self.api.set_standing_order(self.id, call_at, round=self.view.round.number)
        else:
            view = self.api.clear_standing_order(self.id)
        self._show(view)
        self.console.say(situation.order(view))
