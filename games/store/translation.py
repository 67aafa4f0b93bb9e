"""From a table's rows to the engine's state, and from the engine's answer back to rows."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, cast

from games.engine import state as engine
from games.engine.dice import Dealer, salt_from
from games.engine.events import Outcome
from games.engine.rounds import Step
from games.models import Bid, Round, Seat, Status
from games.store import statistics
from players.models import Kind

if TYPE_CHECKING:
    from games.store.table import Table


def dealer_of(table: "Table") -> Dealer:
    return Dealer(bytes.fromhex(table.game.seed), salt_from(seat.entropy for seat in table.seats))


def state_of(table: "Table") -> engine.State:
    game, current = table.game, table.round
    assert current is not None
    return engine.State(
        rules=table.rules,
        max_missed=game.max_missed,
        dealer=dealer_of(table),
        seats=tuple(map(_engine_seat, table.seats)),
        round=engine.Round(
            number=current.number,
            opener=current.opener,
            hands=tuple(map(tuple, current.hands)),
            palifico=current.palifico,
            locked_face=current.locked_face,
            bids=table.bids,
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


def write_step(table: "Table", step: Step) -> None:
    state, events = step
    for event in events:
        table.log(event.type, event.data)
        if event.type == "bid_placed":
            _write_bid(table, state, event.data)
        elif event.type == "round_ended":
            _write_outcome(table, cast(Outcome, event.data))
        elif event.type == "round_started":
            _write_deal(table, state, event.data)
    for row, seat in zip(table.seats, state.seats, strict=True):
        row.dice_count, row.missed, row.place = seat.dice_count, seat.missed, seat.place
        row.moved, row.palifico_spent = seat.moved, seat.palifico_spent
    game, table.bids = table.game, state.round.bids
    game.round_number, game.turn_number = state.round.number, state.turn
    game.turn_seat, game.winner = state.to_move, state.winner
    if state.over:
        table.end(Status.CANCELLED if state.winner is None else Status.FINISHED)


def _write_bid(table: "Table", state: engine.State, bid: Mapping[str, Any]) -> None:
    assert table.round is not None
    table.round.locked_face = state.round.locked_face
    number = len(state.round.bids)
    table.unsaved.added.append(Bid(round_id=table.round.id, number=number, at=table.now, **bid))


def _write_outcome(table: "Table", outcome: Outcome) -> None:
    assert table.round is not None
    table.round.outcome = table.last_round = outcome
    table.round.ended_at = table.now
    for seat in table.seats:
        seat.standing_order = None
    statistics.count_call(table.seats, outcome)


def _write_deal(table: "Table", state: engine.State, started: Mapping[str, Any]) -> None:
    hands = [list(hand) for hand in state.round.hands]
    table.round = Round(game_id=table.game.id, hands=hands, started_at=table.now, **started)
    table.unsaved.added.append(table.round)
