"""Plays the logged moves again, and holds the log to everything that the engine reports."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games.engine import play
from games.engine.commands import (
    Call,
    CallTime,
    Cancel,
    Command,
    Exact,
    Miss,
    Move,
    PlaceBid,
    Play,
    Remove,
    Resign,
)
from games.engine.events import placed
from games.engine.refusals import Refusal
from games.engine.state import State, matching
from games.engine.views import turn_view
from games.verify.claims import Claim
from games.verify.faults import Wrong
from games.verify.log import Log

# Reasons for which a game can be cancelled at any moment.
CALLED_OFF = ("operator", "tournament", "manager")


@dataclass(slots=True)
class Replay:
    state: State
    rounds: list[dict[str, Any]] = field(default_factory=list)
    moves: int = 0
    # Each turn's seat, and the event with which it ended.
    turns: list[tuple[int, Claim]] = field(default_factory=list)
    # On the whole game, in milliseconds.
    limit: int | None = None

    def play_out(self, log: Log) -> None:
        while not self.state.over:
            number = self.state.round.number
            try:
                self._step(log)
            except Wrong as wrong:
                raise Wrong(f"In round {number}, {wrong}") from None

    def _step(self, log: Log) -> None:
        before, path = self.state, log.peek().path
        assert before.to_move is not None
        self.turns.append((before.to_move, log.peek()))
        try:
            self.state, events = play.apply(before, _command(before, log, self.limit))
        except Refusal as refusal:
            raise Wrong(f"the move at {path} breaks the rules. {refusal}") from None
        log.must_go_on_with(events)
        self.moves += 1
        self.rounds += [_record(before, e.data) for e in events if e.type == "round_ended"]


def _command(state: State, log: Log, limit: int | None) -> Command:
    event, seated = log.peek(), len(state.seats)
    kind, data = event["type"].text(), event["data"]
    if kind == "turn_missed":
        return Miss(_stand_in(state, log.peek(1)))
    if kind == "round_ended":
        match data["ended_by"].text():
            case "resign":
                return Resign(data["by"].seat(seated))
            case "forfeit":
                # A forfeit on time follows its turn_missed, so this one is the operator's.
                return Remove(data["by"].seat(seated))
            case "time":
                return _call_time(log.peek(1), seated, limit)
            case "cancel":
                nobody_left = all(seat.bot for seat in state.seats if seat.dice_count)
                reason = log.peek(1)["data"]["reason"].text()
                possible = reason in CALLED_OFF or (reason == "deserted" and nobody_left)
                return Cancel(reason) if possible else Cancel()
    move = _move(event)
    return Play(data["seat" if kind == "bid_placed" else "by"].seat(seated), move)


def _call_time(event: Claim, seated: int, limit: int | None) -> CallTime:
    if event["type"].text() == "game_cancelled":
        return CallTime((0,) * seated)
    used = event["data"]["clock_used_ms"]
    if len(used.items()) != seated:
        raise used.wrong("each seat needs one")
    return CallTime(tuple(each.within(0, 2**53) for each in used.items()), limit)


def _move(event: Claim) -> Move:
    kind, data = event["type"].text(), event["data"]
    if kind == "bid_placed":
        return PlaceBid(data["quantity"].whole(), data["face"].whole())
    if kind != "round_ended":
        raise event["type"].wrong("a move was due")
    match data["ended_by"].text():
        case "call":
            return Call()
        case "exact":
            return Exact()
    raise data["ended_by"].wrong("a bid, a call or an exact was due")


def _stand_in(state: State, event: Claim) -> Move:
    view = turn_view(state)
    if state.seats[view.seat].missed + 1 >= state.max_missed:
        # The last miss forfeits, and the engine plays no move for it.
        return Call()
    # A call that would have ended a game which nobody played cancels it instead.
    cancels = event["type"].text() == "round_ended" and event["data"]["ended_by"].text() == "cancel"
    move, bid = Call() if cancels else _move(event), view.standing
    proved = bid and matching(view.hand, bid.face, ones_wild=view.ones_wild) >= bid.quantity
    if move == Call() and proved and view.legal.bids:
        raise Wrong(f"the stand-in at {event.path} calls a bid that its own hand proves.")
    return move


def _record(state: State, outcome: Mapping[str, Any]) -> dict[str, Any]:
    ended = state.round
    return {
        "number": ended.number,
        "opener": ended.opener,
        "dice_in_play": ended.dice_in_play,
        "ones_wild": state.ones_wild,
        "palifico": ended.palifico,
        "locked_face": ended.locked_face,
        "bids": [placed(bid) for bid in ended.bids],
        "hands": outcome["hands"],
        "outcome": outcome,
    }
