"""A game as one viewer sees it."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import lru_cache
from typing import cast

from games.engine import state as engine
from games.engine.bidding import BidRange
from games.engine.commands import PLAIN_MOVES, Call, Exact
from games.engine.events import placed
from games.engine.legal import Legal, legal_moves, out_of_turn
from games.engine.rules import Rules, as_data
from games.models import Game, Seat, Status
from games.selectors import offers, shapes, stalling
from games.selectors.guide import guide
from games.selectors.reviews import refusal_to_hint
from games.store import Table, values
from games.words.rules import differences
from languages.current import language
from languages.messages import t
from players.models import Player
from players.selectors import away_until, card


def game_view(table: Table, viewer: Player | None) -> shapes.GameView:
    game, seat = table.game, table.seat_of(viewer)
    active = game.status == Status.ACTIVE
    return {
        **head(game, table.seats, table.rules, viewer, table.bids if active else ()),
        "invite_code": game.invite_code if seat or table.is_managed_by(viewer) else None,
        "guide": guide(table.rules),
        "round": _round(table) if active else None,
        "turn": _turn(table),
        "you": _you(table, seat) if seat else None,
        "last_round": table.last_round,
        "rematch_id": game.rematch_id,
        "rematch_status": offers.rematch_status(table, viewer),
        "offer": offers.seat_offer(table, viewer),
        "fairness": fairness(game, table.seats),
    }


def head(
    game: Game,
    seats: Sequence[Seat],
    rules: Rules,
    viewer: Player | None = None,
    bids: tuple[engine.Bid, ...] = (),
) -> shapes.GameHead:
    options, house_rules = _described(rules, language())
    return {
        "id": game.id,
        "status": game.status,
        "version": game.version,
        "visibility": game.visibility,
        "max_seats": game.max_seats,
        "host": game.host,
        "manager": card(game.manager) if game.manager_id and game.manager else None,
        "held_seats": game.held_seats,
        "tournament": game.tournament and _named(game.tournament),
        "club": game.club_id,
        "rules": options,
        "house_rules": house_rules,
        "clock": {
            "turn_seconds": game.turn_seconds,
            "max_missed": game.max_missed,
            "bank_seconds": game.bank_seconds,
            "game_seconds": game.game_seconds,
            "quiet_hours": game.allow_quiet_hours,
        },
        "allow_vacation": game.allow_vacation,
        "allow_programs": game.allow_programs,
        "metadata": metadata(game, seats, viewer),
        "seats": [_seat(game, seat, rules, bids) for seat in seats],
        "winner": game.winner,
        "rated": game.rated,
        "unrated_because": None if game.rated else game.unrated_because,
        "created_at": game.created_at,
        "started_at": game.started_at,
        "ends_at": None if game.over else game.ends_at,
        "ended_at": game.ended_at,
    }


def _named(label: shapes.TournamentLabel) -> shapes.TournamentLabel:
    return {**label, "name": label["name"] or t("Unnamed tournament")}


@lru_cache(maxsize=256)
def _described(rules: Rules, worded_in: str) -> tuple[shapes.ResolvedRules, list[str]]:
    """Return the options and their sentences. Views share them, so never change them.

    `worded_in` is the current language, which keeps each one's sentences apart in the cache.
    """
    return cast(shapes.ResolvedRules, as_data(rules)), differences(rules)


def metadata(game: Game, seats: Sequence[Seat], viewer: Player | None) -> dict[str, str] | None:
    if not (game.metadata and viewer):
        return None
    readers = [game.metadata_author_id, *(seat.player_id for seat in seats)]
    return game.metadata if viewer.id in readers else None


def _round(table: Table) -> shapes.RoundView:
    """List what everyone may see of the round being played. It never reads the hands."""
    row, rules = table.round, table.rules
    assert row is not None
    current = values.round_of(row, table.bids)
    bids = [{**placed(bid, rules), "pure": bid.pure} for bid in current.bids]
    return {
        "number": current.number,
        "opener": current.opener,
        "dice_in_play": row.dice_in_play,
        "ones_wild": row.ones_wild,
        "palifico": current.palifico,
        "blind": table.blind_round,
        "locked_face": current.locked_face,
        "direction": current.direction,
        "bids": cast(list[shapes.LiveBid], bids),
        "passes": [{"seat": each.seat, "after": each.after} for each in current.passes],
    }


def fairness(game: Game, seats: Sequence[Seat]) -> shapes.Fairness:
    return {
        "commitment": game.commitment,
        "entropy": [seat.entropy for seat in seats],
        "seed": game.seed if game.over else None,
    }


def legal_view(legal: Legal) -> shapes.LegalMoves:
    listed = {
        "bids": _ranges(legal.bids),
        "pure_bids": _ranges(legal.pure_bids),
        "show": legal.show,
        "direction": legal.direction,
        **{move.type: move in legal.others for move in PLAIN_MOVES},
    }
    return cast(shapes.LegalMoves, listed)


def _ranges(spans: Iterable[BidRange]) -> list[shapes.BidRange]:
    return [{"face": span.face, "min": span.min, "max": span.max} for span in spans]


def _seat(game: Game, seat: Seat, rules: Rules, bids: tuple[engine.Bid, ...]) -> shapes.SeatView:
    return {
        "seat": seat.number,
        "player": card(seat.player),
        "bot_level": seat.player.bot_level or None,
        "dice_count": seat.dice_count,
        "lives": values.lives_in(seat.extra, rules),
        "shown": [] if rules.reroll == "off" else list(engine.shown_in(bids, seat.number)),
        "missed": seat.missed,
        "place": seat.place,
        "away_until": away_until(seat.player) if game.vacation_applies and not game.over else None,
        "bank_left": round(game.bank_seconds - seat.bank_used),
        "rating_change": seat.rating_change,
    }


def _turn(table: Table) -> shapes.TurnView | None:
    game, bank_from, quiet = table.game, None, False
    if game.turn_seat is None:
        return None
    if game.deadline and game.due_at and game.clock_from:
        stops, since = game.turn_stops, game.clock_from
        left = stops.running_time(since, game.deadline)
        quiet = stops.running_time(since, game.due_at) < game.due_at - since
        if bank := timedelta(seconds=game.bank_seconds - table.seat_to_move.bank_used):
            bank_from = stops.runs_out(since, left - bank)
            bank_from = bank_from if bank_from < game.due_at else None
    ahead = stalling.approach(table)
    return {
        "number": game.turn_number,
        "seat": game.turn_seat,
        "deadline": game.due_at,
        "bank_from": bank_from,
        "quiet": quiet,
        "stall_warning_at": ahead.warning_at if ahead else None,
        "stalls_at": ahead.stalls_at if ahead else None,
        "stalling": stalling.stallers(table),
    }


def _you(table: Table, seat: Seat) -> shapes.You:
    """The one place where a hand in play leaves the server."""
    number = seat.number
    state = table.state if table.game.status == Status.ACTIVE else None
    may_say = out_of_turn(state, number) if state else ()
    return {
        "seat": number,
        "dice": list(state.seen_by(number)) if state else [],
        "blind": state.is_blind(number) if state else False,
        "legal": legal_view(legal_moves(state)) if state and state.to_move == number else None,
        "out_of_turn": {"call": Call() in may_say, "exact": Exact() in may_say},
        "standing_order": seat.standing_order or {},
        "hints": not refusal_to_hint(table),
    }
