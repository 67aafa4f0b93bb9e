"""A game as one viewer sees it."""

from collections.abc import Iterable, Sequence
from typing import cast

from games.engine import state as engine
from games.engine.events import placed
from games.engine.legal import Legal, legal_moves
from games.engine.rules import Rules, as_data, differences
from games.models import Game, Round, Seat, Status
from games.selectors import shapes
from games.store import Table
from players.models import Player
from players.selectors import away_until, card


def game_view(table: Table, viewer: Player | None) -> shapes.GameView:
    game, seat = table.game, table.seat_of(viewer)
    current = table.round if game.status == Status.ACTIVE else None
    return {
        **head(game, table.seats, table.rules),
        "invite_code": game.invite_code if seat else None,
        "round": round_view(current, table.bids) if current else None,
        "turn": _turn(game),
        "you": _you(table, seat) if seat else None,
        "last_round": table.last_round,
        "rematch_id": game.rematch_id,
        "fairness": fairness(game, table.seats),
    }


def head(game: Game, seats: Sequence[Seat], rules: Rules) -> shapes.GameHead:
    return {
        "id": game.id,
        "status": game.status,
        "version": game.version,
        "visibility": game.visibility,
        "max_seats": game.max_seats,
        "host": game.host,
        "rules": cast(shapes.ResolvedRules, as_data(rules)),
        "house_rules": differences(rules),
        "clock": {"turn_seconds": game.turn_seconds, "max_missed": game.max_missed},
        "allow_vacation": game.allow_vacation,
        "seats": [_seat(game, seat) for seat in seats],
        "winner": game.winner,
        "rated": game.rated,
        "created_at": game.created_at,
        "started_at": game.started_at,
        "ended_at": game.ended_at,
    }


def round_view(row: Round, bids: Iterable[engine.Bid]) -> shapes.RoundView:
    return {
        "number": row.number,
        "opener": row.opener,
        "dice_in_play": row.dice_in_play,
        "ones_wild": row.ones_wild,
        "palifico": row.palifico,
        "locked_face": row.locked_face,
        "bids": [placed(bid) for bid in bids],
    }


def fairness(game: Game, seats: Sequence[Seat]) -> shapes.Fairness:
    return {
        "commitment": game.commitment,
        "entropy": [seat.entropy for seat in seats],
        "seed": game.seed if game.over else None,
    }


def legal_view(legal: Legal) -> shapes.LegalMoves:
    return {
        "bids": [{"face": span.face, "min": span.min, "max": span.max} for span in legal.bids],
        "call": legal.call,
        "exact": legal.exact,
    }


def _seat(game: Game, seat: Seat) -> shapes.SeatView:
    return {
        "seat": seat.number,
        "player": card(seat.player),
        "bot_level": seat.player.bot_level or None,
        "dice_count": seat.dice_count,
        "missed": seat.missed,
        "place": seat.place,
        "away_until": None if game.over else away_until(seat.player),
    }


def _turn(game: Game) -> shapes.TurnView | None:
    if game.turn_seat is None:
        return None
    return {"number": game.turn_number, "seat": game.turn_seat, "deadline": game.deadline}


def _you(table: Table, seat: Seat) -> shapes.You:
    """The one place where a hand in play leaves the server."""
    active = table.game.status == Status.ACTIVE
    to_move = table.game.turn_seat == seat.number
    return {
        "seat": seat.number,
        "dice": list(table.state.round.hands[seat.number]) if active else [],
        "legal": legal_view(legal_moves(table.state)) if to_move else None,
        "standing_order": seat.standing_order or {},
    }
