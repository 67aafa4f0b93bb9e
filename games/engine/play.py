"""The reducer: `apply(state, command)` gives the next state and its events, or raises a Refusal."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from games.engine import events, rounds, stalling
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
from games.engine.dice import Dealer
from games.engine.events import Event
from games.engine.faces import last_die_locks
from games.engine.legal import legal_moves
from games.engine.refusals import GameNotActive, IllegalMove, NotYourTurn, StaleTurn
from games.engine.rounds import Step
from games.engine.rules import RULES_VERSION, Rules
from games.engine.state import Bid, Round, Seat, State


def start(
    *,
    rules: Rules,
    max_missed: int,
    dealer: Dealer,
    bots: Sequence[bool],
    rules_version: int = RULES_VERSION,
) -> Step:
    """Deal the first round. `bots` says, for each seat, whether a bot sits there."""
    opener = dealer.opener(len(bots))
    undealt = State(
        rules=rules,
        max_missed=max_missed,
        dealer=dealer,
        seats=tuple(Seat(rules.dice, bot=bot) for bot in bots),
        round=Round(number=0, opener=opener, hands=()),
        turn=0,
        to_move=opener,
        rules_version=rules_version,
    )
    state, dealt = rounds.deal(undealt, opener=opener)
    started = Event("game_started", events.GameStarted(opener=opener, salt=dealer.salt))
    return state, [started, *dealt]


def apply(state: State, command: Command) -> Step:
    if state.to_move is None:
        raise GameNotActive("This game is over, so it takes no more moves.")
    match command:
        case Play(seat, move, turn):
            if turn is not None and turn != state.turn:
                raise StaleTurn(
                    f"Play is at turn {state.turn} now. Fetch the game and choose again."
                )
            _require_live(state, seat)
            if seat != state.to_move:
                raise NotYourTurn(f"Seat {state.to_move} is to move. Wait for your turn.")
            return _move(_with_seat(state, seat, missed=0, moved=True), seat, move, auto=False)
        case Miss(stand_in, by_operator):
            return _miss(state, state.to_move, stand_in, by_operator=by_operator)
        case Resign(seat):
            _require_live(state, seat)
            return rounds.void(state, seat, reason="resigned", opener=state.to_move)
        case Remove(seat):
            _require_live(state, seat)
            return rounds.void(state, seat, reason="removed", opener=state.to_move)
        case CallTime(clock_used, limit):
            return _call_time(state, clock_used, limit)
        case Cancel(reason):
            return rounds.cancel(state, reason=reason)


def _require_live(state: State, seat: int) -> None:
    if not state.seats[seat].dice_count:
        raise NotYourTurn("That seat is out of this game and has no more moves.")


def _with_seat(state: State, number: int, **changes: Any) -> State:
    seats = list(state.seats)
    seats[number] = replace(seats[number], **changes)
    return replace(state, seats=tuple(seats))


def _move(state: State, seat: int, move: Move, *, auto: bool) -> Step:
    legal = legal_moves(state)
    if not legal.allows(move):
        raise IllegalMove(state, move, legal)
    match move:
        case PlaceBid(quantity, face):
            return _bid(state, Bid(seat, quantity, face, auto))
        case Call():
            return rounds.call(state, seat, auto=auto)
        case Exact():
            return rounds.exact(state, seat, auto=auto)


def _bid(state: State, bid: Bid) -> Step:
    current = state.round
    locks = current.palifico or (
        last_die_locks(state.rules) and state.seats[bid.seat].dice_count == 1
    )
    current = replace(
        current,
        bids=(*current.bids, bid),
        locked_face=bid.face if locks else current.locked_face,
    )
    after = replace(
        state, round=current, turn=state.turn + 1, to_move=state.live_from(bid.seat + 1)
    )
    return after, [Event("bid_placed", events.placed(bid))]


def _call_time(state: State, clock_used: Sequence[int], limit: int | None) -> Step:
    if _has_no_result(state):
        return rounds.cancel(state, reason="unplayed", ended_by="time")
    applies = state.rules_version >= stalling.SINCE_VERSION
    stalled = stalling.stallers(clock_used, state.live_seats, limit) if limit and applies else []
    return rounds.call_time(state, clock_used, stalled)


def _has_no_result(state: State) -> bool:
    """If the clock ends the game now."""
    return state.unplayed and state.rules_version >= stalling.SINCE_VERSION


def _miss(state: State, seat: int, stand_in: Move, *, by_operator: bool) -> Step:
    missed = state.seats[seat].missed + 1
    state = _with_seat(state, seat, missed=missed)
    if missed < state.max_missed:
        after, rest = _move(state, seat, stand_in, auto=True)
        if after.over and _has_no_result(state):
            after, rest = rounds.cancel(state, reason="unplayed")
        state = after
    elif _unplayed_without(state, seat):
        state, rest = rounds.cancel(state, reason="unplayed")
    else:
        state, rest = rounds.void(state, seat, reason="forfeited", opener=seat)
    noted = events.TurnMissed(seat=seat, missed=missed)
    if by_operator:
        noted["by_operator"] = True
    return state, [Event("turn_missed", noted), *rest]


def _unplayed_without(state: State, leaver: int) -> bool:
    """No person has moved, and this forfeit would leave at most one of them playing."""
    staying = [seat for seat in state.live_seats if seat != leaver and not state.seats[seat].bot]
    return len(staying) <= 1 and state.unplayed
