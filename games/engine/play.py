"""The reducer: `apply(state, command)` gives the next state and its events, or raises a Refusal."""

from collections.abc import Sequence

from games.engine import events, rounds, stalling
from games.engine.commands import CallTime, Cancel, Command, Miss, Move, Play, Remove, Resign
from games.engine.dice import Dealer
from games.engine.events import Event
from games.engine.notation import write_move
from games.engine.refusals import GameNotActive, IllegalMove, NotYourTurn, StaleTurn, TurnNeeded
from games.engine.rounds import Step
from games.engine.rules import RULES_VERSION, Rules
from games.engine.state import Round, Seat, State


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
        seats=tuple(Seat(rules.dice, bot=bot, lives=rules.lives or None) for bot in bots),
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
        raise GameNotActive("game_over")
    match command:
        case Play(seat, move, turn):
            if turn is not None and turn != state.turn:
                raise StaleTurn("turn_has_passed", turn=state.turn)
            _require_live(state, seat)
            if seat != state.to_move:
                _require_open(state, seat, move, turn)
            return _move(state.with_seat(seat, missed=0, moved=True), seat, move, auto=False)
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
        raise NotYourTurn("seat_is_out", seat=seat)


def _require_open(state: State, seat: int, move: Move, turn: int | None) -> None:
    if not move.open_out_of_turn(state, seat):
        raise NotYourTurn("another_seat_to_move", seat=state.to_move)
    if turn is None:
        raise TurnNeeded("turn_needed")


def _move(state: State, seat: int, move: Move, *, auto: bool) -> Step:
    if objection := move.objection(state, seat):
        raise IllegalMove(objection, state)
    after, reported = move.play(state, seat, auto=auto)
    if not reported:
        made = events.MoveMade(seat=seat, move=write_move(move), auto=auto)
        reported = [Event("move_made", made)]
    return after, reported


def _call_time(state: State, clock_used: Sequence[int], limit: int | None) -> Step:
    if _has_no_result(state):
        return rounds.cancel(state, reason="unplayed", ended_by="time")
    applies = state.rules_version >= stalling.SINCE_VERSION
    stalled = stalling.stallers(clock_used, state.live_seats, limit) if limit and applies else []
    if stalling.excuses_bots(state.rules):
        stalled = [seat for seat in stalled if not state.seats[seat].bot]
    return rounds.call_time(state, clock_used, stalled)


def _has_no_result(state: State) -> bool:
    """Whether the game would be cancelled, and not won, if the clock ended it now."""
    return state.unplayed and state.rules_version >= stalling.SINCE_VERSION


def _miss(state: State, seat: int, stand_in: Move, *, by_operator: bool) -> Step:
    missed = state.seats[seat].missed + 1
    state = state.with_seat(seat, missed=missed)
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
    """Whether no person has moved, and this forfeit would leave at most one person playing."""
    staying = [seat for seat in state.live_seats if seat != leaver and not state.seats[seat].bot]
    return len(staying) <= 1 and state.unplayed
