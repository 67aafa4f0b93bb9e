"""A game's past: its rounds, its log, and the export of both."""

from uuid import UUID

from django.db.models import IntegerField, Prefetch, QuerySet, UUIDField

from games.engine import state as engine
from games.engine.record import FORMAT, FORMAT_VERSION
from games.models import Bid, Event, Round
from games.selectors import shapes, views
from games.store import Table
from liarsdice_server.db.prepared import Columns, Prepared, Slot
from liarsdice_server.problems import Problem


def rounds_of(game_id: UUID) -> QuerySet[Round]:
    bids = Prefetch("bids", Bid.objects.order_by("number"))
    rounds = Round.objects.filter(game=game_id).defer("hands")
    return rounds.prefetch_related(bids).order_by("number")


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
    events = (row["event"] for row in _LOG.rows(game=game_id, first=after + 1, last=after + limit))
    return [{"seq": e.seq, "type": e.type, "at": e.at, "data": e.data} for e in events]


def export(table: Table) -> shapes.GameExport:
    game = table.game
    if not game.over:
        raise Problem("game_not_over", "An export holds the seed, so wait until the game is over.")
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        **views.head(game, table.seats, table.rules),
        "rules_version": game.rules_version,
        "fairness": views.fairness(game, table.seats),
        "rounds": [round_record(row) for row in rounds_of(game.id)],
        "events": log_after(game.id, 0, game.version),
    }
