"""The one replayer: it plays a game's log through the engine, for the verifier and the review."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine import play
from games.engine.commands import (
    Call,
    CallTime,
    Cancel,
    Command,
    Miss,
    Move,
    Play,
    Remove,
    Resign,
)
from games.engine.events import Event
from games.engine.notation import BadMove, move_in, mover_key
from games.engine.refusals import Refusal
from games.engine.state import State
from games.engine.views import turn_view
from games.verify.claims import Claim
from games.verify.faults import Wrong
from games.verify.log import Log
from games.words.refusals import explain

# Reasons for which a game can be cancelled at any moment.
CALLED_OFF = ("operator", "tournament", "manager")


@dataclass(frozen=True, slots=True)
class Played:
    """One command of a game, played again."""

    before: State
    after: State
    # What the engine reported, and the same events as the log has them, with their times.
    events: list[Event]
    logged: list[Claim]


def replay(state: State, log: Log, *, limit_ms: int | None = None) -> Iterator[Played]:
    """Yield each step from this state to the end of the game.

    Raise `Wrong` where the log says anything but what the engine reports. `limit_ms` is the limit
    on the whole game, if it has one.
    """
    while not state.over:
        try:
            played = _step(state, log, limit_ms)
        except Wrong as wrong:
            raise Wrong(f"In round {state.round.number}, {wrong}") from None
        yield played
        state = played.after


def _step(before: State, log: Log, limit_ms: int | None) -> Played:
    try:
        after, reported = play.apply(before, _command(before, log, limit_ms))
    except Refusal as refusal:
        raise Wrong(f"the move at {log.peek().path} breaks the rules. {explain(refusal)}") from None
    return Played(before, after, reported, log.must_go_on_with(reported))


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
    return Play(data[mover_key(kind)].seat(seated), move, state.turn)


def _call_time(event: Claim, seated: int, limit: int | None) -> CallTime:
    if event["type"].text() == "game_cancelled":
        return CallTime((0,) * seated)
    used = event["data"]["clock_used_ms"]
    if len(used.items()) != seated:
        raise used.wrong("each seat needs one")
    return CallTime(tuple(each.within(0, 2**53) for each in used.items()), limit)


def _move(event: Claim) -> Move:
    kind, data = event["type"].text(), event["data"]
    try:
        move = move_in(kind, data.members())
    except BadMove as error:
        raise Wrong(f"{data.path} is not a move. {error}") from None
    if move is None:
        claim = data["ended_by"] if kind == "round_ended" else event["type"]
        raise claim.wrong("a move was due")
    return move


def _stand_in(state: State, event: Claim) -> Move:
    view = turn_view(state)
    if state.seats[view.seat].missed + 1 >= state.max_missed:
        # The last miss forfeits, and the engine plays no move for it.
        return Call()
    # A call that would have ended a game which nobody played cancels it instead.
    cancels = event["type"].text() == "round_ended" and event["data"]["ended_by"].text() == "cancel"
    move = Call() if cancels else _move(event)
    # After a pass, a call doubts the pass and not the bid. A blind seat's hand proves nothing.
    bid = view.standing if view.passer is None else None
    proved = bid and state.worth(view.hand, bid) >= bid.quantity
    if move == Call() and proved and (view.legal.bids or view.legal.pure_bids):
        raise Wrong(f"the stand-in at {event.path} calls a bid that its own hand proves.")
    return move
