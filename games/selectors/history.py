"""A game's past: its rounds, its log, and the export of both."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db.models import IntegerField, Prefetch, QuerySet, UUIDField

from games.engine import state as engine
from games.engine.record import FORMAT, FORMAT_VERSION
from games.engine.rules import Rules
from games.models import Bid, Event, Game, Round, Seat
from games.selectors import shapes, views
from games.store import Table
from liarsdice_server.db.prepared import Columns, Prepared, Slot
from liarsdice_server.problems import Problem


def rounds() -> QuerySet[Round]:
    bids = Prefetch("bids", Bid.objects.order_by("number"))
    return Round.objects.defer("hands").prefetch_related(bids).order_by("number")


def round_record(row: Round) -> shapes.RoundRecord:
    bids = (engine.Bid(bid.seat, bid.quantity, bid.face, bid.auto) for bid in row.bids.all())
    return {
        **views.round_view(row, bids),
        "hands": row.outcome["hands"] if row.outcome else None,
        "outcome": row.outcome,
    }


_LOG = Prepared(
    lambda: Event.objects.filter(
        game_id=Slot("game", UUIDField()),
        seq__range=(Slot("first", IntegerField()), Slot("last", IntegerField())),
    ).order_by("seq"),
    event=Columns(Event),
)


def log_after(game_id: UUID, after: int, limit: int) -> list[shapes.LogEntry]:
    rows = _LOG.rows(game=game_id, first=after + 1, last=after + limit)
    return [log_entry(row["event"]) for row in rows]


def log_entry(event: Event) -> shapes.LogEntry:
    return {"seq": event.seq, "type": event.type, "at": event.at, "data": event.data}


def export(table: Table) -> shapes.GameExport:
    game = table.game
    if not game.over:
        raise Problem("game_not_over", "An export holds the seed, so wait until the game is over.")
    events = log_after(game.id, 0, game.version)
    return record(game, table.seats, rounds().filter(game=game.id), events)


def record(
    game: Game, seats: Sequence[Seat], played: Iterable[Round], events: list[shapes.LogEntry]
) -> shapes.GameExport:
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        **views.head(game, seats, Rules(**game.rules)),
        "rules_version": game.rules_version,
        "fairness": views.fairness(game, seats),
        "rounds": [round_record(row) for row in played],
        "events": events,
    }
