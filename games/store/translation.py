"""From a table's rows to the engine's state, and from the engine's answer back to rows."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from games.engine import state as engine
from games.engine.dice import Dealer, salt_from
from games.engine.events import Outcome
from games.engine.rules import Rules
from games.models import Bid, Game, Round, Seat
from games.store import statistics
from players.models import Kind


def dealer_of(game: Game, seats: Sequence[Seat]) -> Dealer:
    return Dealer(bytes.fromhex(game.seed), salt_from(seat.entropy for seat in seats))


def state_of(
    game: Game, rules: Rules, seats: Sequence[Seat], current: Round, bids: tuple[engine.Bid, ...]
) -> engine.State:
    return engine.State(
        rules=rules,
        max_missed=game.max_missed,
        dealer=dealer_of(game, seats),
        seats=tuple(map(_engine_seat, seats)),
        round=engine.Round(
            number=current.number,
            opener=current.opener,
            hands=tuple(map(tuple, current.hands)),
            palifico=current.palifico,
            locked_face=current.locked_face,
            bids=bids,
        ),
        turn=game.turn_number,
        to_move=game.turn_seat,
        winner=game.winner,
        rules_version=game.rules_version,
    )


def _engine_seat(row: Seat) -> engine.Seat:
    return engine.Seat(
        dice_count=row.dice_count,
        bot=row.player.kind == Kind.BOT,
        missed=row.missed,
        place=row.place,
        moved=row.moved,
        palifico_spent=row.palifico_spent,
    )


def write_state(game: Game, seats: Sequence[Seat], current: Round, state: engine.State) -> None:
    for row, seat in zip(seats, state.seats, strict=True):
        row.dice_count, row.missed, row.place = seat.dice_count, seat.missed, seat.place
        row.moved, row.palifico_spent = seat.moved, seat.palifico_spent
    game.round_number, game.turn_number = state.round.number, state.turn
    game.turn_seat, game.winner = state.to_move, state.winner
    current.locked_face = state.round.locked_face


def write_outcome(current: Round, seats: Sequence[Seat], outcome: Outcome, now: datetime) -> None:
    current.outcome, current.ended_at = outcome, now
    for seat in seats:
        seat.standing_order = None
    statistics.count_call(seats, outcome)


def new_bid(current: Round, state: engine.State, bid: Mapping[str, Any], now: datetime) -> Bid:
    return Bid(round_id=current.id, number=len(state.round.bids), at=now, **bid)


def new_round(game: Game, state: engine.State, started: Mapping[str, Any], now: datetime) -> Round:
    hands = [list(hand) for hand in state.round.hands]
    return Round(game_id=game.id, hands=hands, started_at=now, **started)
