"""A game's past: its rounds, its log, and the export of both."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db.models import IntegerField, Prefetch, QuerySet, UUIDField

from games.engine import record as engine_record
from games.engine.record import FORMAT, FORMAT_VERSION, RoundRecord
from games.engine.rules import Rules, changed
from games.models import Bid, Event, Game, Round, Seat
from games.selectors import shapes, views
from games.store import values
from languages.messages import because
from liarsdice_server.db.prepared import Columns, Prepared, Slot
from liarsdice_server.http.rendering import to_json
from liarsdice_server.problems import Problem
from players.models import Player

LAST_EVENTS = ("game_finished", "game_cancelled")
# An event's `seq`, whether it is the game's last, and its text on a stream.
StreamMessage = tuple[int, bool, str]


def rounds() -> QuerySet[Round]:
    bids = Prefetch("bids", Bid.objects.order_by("number"))
    return Round.objects.defer("hands").prefetch_related(bids).order_by("number")


def round_record(row: Round, rules: Rules) -> RoundRecord:
    bids = map(values.bid_of, row.bids.all())
    view = engine_record.round_view(
        values.round_of(row, bids), rules, dice_in_play=row.dice_in_play, ones_wild=row.ones_wild
    )
    return engine_record.round_record(view, row.outcome)


# Compiled once, because every waiting stream and long poll runs it again and again.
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


def export(game: Game, seats: Sequence[Seat], viewer: Player | None) -> shapes.GameExport:
    if not game.over:
        raise Problem(
            "game_not_over",
            because(
                "export_before_end", "An export holds the seed, so wait until the game is over."
            ),
        )
    events = log_after(game.id, 0, game.version)
    return _record(game, seats, rounds().filter(game=game.id), events, viewer)


def export_of_prefetched(game: Game, viewer: Player) -> shapes.GameExport:
    """Return the record of a game, live or ended, that was read with its rounds and its log."""
    events = [log_entry(event) for event in game.events.all()]
    return _record(game, list(game.seats.all()), game.rounds.all(), events, viewer)


def _record(
    game: Game,
    seats: Sequence[Seat],
    played: Iterable[Round],
    events: list[shapes.LogEntry],
    viewer: Player | None,
) -> shapes.GameExport:
    rules = Rules(**game.rules)
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        **views.head(game, seats, rules, viewer),
        "changed_rules": changed(rules),
        "rules_version": game.rules_version,
        "fairness": views.fairness(game, seats),
        "rounds": [round_record(row, rules) for row in played],
        "events": events,
    }
