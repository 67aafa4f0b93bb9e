"""From a table's rows to the engine's state, and from the engine's answer back to rows."""

from collections.abc import Sequence
from datetime import datetime

from games.engine import state as engine
from games.engine.dice import Dealer, salt_from
from games.engine.events import Outcome
from games.engine.rules import Rules
from games.models import Bid, Game, Round, Seat
from games.store import statistics, values


def dealer_of(game: Game, seats: Sequence[Seat]) -> Dealer:
    return Dealer(bytes.fromhex(game.seed), salt_from(seat.entropy for seat in seats))


def state_of(
    game: Game, rules: Rules, seats: Sequence[Seat], current: Round, bids: tuple[engine.Bid, ...]
) -> engine.State:
    return engine.State(
        rules=rules,
        max_missed=game.max_missed,
        dealer=dealer_of(game, seats),
        seats=tuple(map(values.seat_of, seats)),
        round=values.round_of(current, bids, tuple(map(tuple, current.hands))),
        turn=game.turn_number,
        to_move=game.turn_seat,
        winner=game.winner,
        rules_version=game.rules_version,
    )


def write_state(game: Game, seats: Sequence[Seat], current: Round, state: engine.State) -> None:
    for row, seat in zip(seats, state.seats, strict=True):
        values.write(row, seat)
    game.round_number, game.turn_number = state.round.number, state.turn
    game.turn_seat, game.winner = state.to_move, state.winner
    values.write(current, state.round)
    current.hands = [list(hand) for hand in state.round.hands]


def write_outcome(current: Round, seats: Sequence[Seat], outcome: Outcome, now: datetime) -> None:
    current.outcome, current.ended_at = outcome, now
    for seat in seats:
        seat.standing_order = None
    statistics.count_call(seats, outcome)


def new_bid(current: Round, state: engine.State, now: datetime) -> Bid:
    row = Bid(round_id=current.id, number=len(state.round.bids), at=now)
    values.write(row, state.round.bids[-1])
    return row


def new_round(game: Game, state: engine.State, now: datetime) -> Round:
    """Return the row for a new round. `write_state` fills in the rest of it."""
    dice, wild = state.round.dice_in_play, state.ones_wild
    return Round(game_id=game.id, dice_in_play=dice, ones_wild=wild, started_at=now)
