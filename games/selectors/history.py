"""A game's past: its rounds, its log, and the export of both."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db.models import IntegerField, OuterRef, Prefetch, QuerySet, UUIDField

from games.engine import record as engine_record
from games.engine import state as engine
from games.engine.record import FORMAT, FORMAT_VERSION, RoundRecord
from games.engine.rules import Rules
from games.models import Bid, Event, Game, Round, Seat
from games.selectors import shapes, views
from games.store import Table, values
from liarsdice_server.db.prepared import Columns, JsonRows, Prepared, Slot
from liarsdice_server.http.rendering import to_json
from liarsdice_server.problems import Problem
from players.models import Player

LAST_EVENTS = ("game_finished", "game_cancelled")
# An event's `seq`, whether it is the game's last, and its text on a stream.
StreamMessage = tuple[int, bool, str]


def rounds() -> QuerySet[Round]:
    bids = Prefetch("bids", Bid.objects.order_by("number"))
    return Round.objects.defer("hands").prefetch_related(bids).order_by("number")


def round_record(row: Round) -> RoundRecord:
    return _round_record(row, map(values.bid_of, row.bids.all()))


def _round_record(row: Round, bids: Iterable[engine.Bid]) -> RoundRecord:
    return engine_record.round_record(views.round_view(row, bids), row.outcome)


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


def stream_message(entry: shapes.LogEntry) -> StreamMessage:
    text = f"id: {entry['seq']}\ndata: {to_json(entry).decode()}\n\n"
    return entry["seq"], entry["type"] in LAST_EVENTS, text


def export(table: Table, viewer: Player | None = None) -> shapes.GameExport:
    if not table.game.over:
        raise Problem("game_not_over", "An export holds the seed, so wait until the game is over.")
    return in_full(table.game, table.seats, viewer)


_ROUNDS = Prepared(
    lambda: Round.objects.filter(game_id=Slot("game", UUIDField())).order_by("number"),
    round=Columns(Round, only=[f.name for f in Round._meta.concrete_fields if f.name != "hands"]),
    bids=lambda: JsonRows(Bid.objects.filter(round=OuterRef("id")), *values.BID_COLUMNS),
)


def in_full(game: Game, seats: Sequence[Seat], viewer: Player | None) -> shapes.GameExport:
    """Return the export of a game that is over, read in two statements."""
    rows = _ROUNDS.rows(game=game.id)
    played = [_round_record(row["round"], values.bids_of(row["bids"])) for row in rows]
    return _record(game, seats, played, log_after(game.id, 0, game.version), viewer)


def record(
    game: Game,
    seats: Sequence[Seat],
    played: Iterable[Round],
    events: list[shapes.LogEntry],
    viewer: Player | None = None,
) -> shapes.GameExport:
    return _record(game, seats, [round_record(row) for row in played], events, viewer)


def _record(
    game: Game,
    seats: Sequence[Seat],
    played: list[RoundRecord],
    events: list[shapes.LogEntry],
    viewer: Player | None,
) -> shapes.GameExport:
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        **views.head(game, seats, Rules(**game.rules), viewer),
        "rules_version": game.rules_version,
        "fairness": views.fairness(game, seats),
        "rounds": played,
        "events": events,
    }
