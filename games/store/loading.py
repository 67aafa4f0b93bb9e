"""Reads a game in one statement, so that what is read is all from one moment."""

from datetime import UTC, datetime
from uuid import UUID

from django.db.models import Exists, F, FilteredRelation, OuterRef, Q, QuerySet, Subquery, UUIDField

from games.models import Bid, Game, Outage, Round, Seat
from games.store import values
from games.store.table import Table
from liarsdice_server import timekeeping
from liarsdice_server.db.prepared import Columns, JsonRows, Prepared, Slot
from notices.models import Delivery, PushSubscription, Webhook
from players.models import Player
from players.selectors import CARD_FIELDS

WEBHOOK, PUSH = Delivery.Channel.WEBHOOK, Delivery.Channel.PUSH
PLAYER_FIELDS = (
    *CARD_FIELDS,
    *("bot_level", "away_since", "away_until"),
    *("time_zone", "quiet_from", "quiet_to"),
    *("email_confirmed", "switched_off"),
)


def open_maintenance() -> QuerySet[Outage]:
    return Outage.objects.filter(cause=Outage.MAINTENANCE, ended_at=None)


# One row for each seat. Nothing here grows with the length of the game.
TABLE = Prepared(
    lambda: Game.objects.filter(id=Slot("id", UUIDField())).annotate(
        current=FilteredRelation("rounds", condition=Q(rounds__number=F("round_number")))
    ),
    game=Columns(Game),
    round=Columns(Round, "current"),
    seat=Columns(Seat, "seats"),
    player=Columns(Player, "seats__player", only=PLAYER_FIELDS),
    has_webhook=lambda: Exists(Webhook.objects.filter(player=OuterRef("seats__player"))),
    has_push=lambda: Exists(PushSubscription.objects.filter(player=OuterRef("seats__player"))),
    manager=Columns(Player, "manager", only=CARD_FIELDS),
    outages=lambda: JsonRows(
        Outage.objects.filter(ended_at__gt=OuterRef("clock_from")), "started_at", "ended_at"
    ),
    maintenance_since=lambda: Subquery(open_maintenance().values("started_at")[:1]),
    bids=lambda: JsonRows(Bid.objects.filter(round=OuterRef("current__id")), *values.BID_COLUMNS),
    previous=lambda: Subquery(
        Round.objects.filter(game=OuterRef("id"), number=OuterRef("round_number") - 1).values(
            "outcome"
        )
    ),
)


def load(game_id: UUID) -> Table | None:
    rows = TABLE.rows(id=game_id)
    if not rows:
        return None
    seats, unused = [], set()
    for row in rows:
        if seat := row["seat"]:
            Seat.player.field.set_cached_value(seat, player := row["player"])
            if not (row["has_webhook"] or player.app_id):
                unused.add((player.id, WEBHOOK))
            if not row["has_push"]:
                unused.add((player.id, PUSH))
            seats.append(seat)
    first = rows[0]
    game, current = first["game"], first["round"]
    if game.manager_id:
        Game.manager.field.set_cached_value(game, first["manager"])
    return Table(
        game=game,
        now=timekeeping.now(),
        seats=sorted(seats, key=lambda seat: seat.number),
        unused_channels=unused,
        round=current,
        bids=values.bids_of(first["bids"]),
        last_round=(current and current.outcome) or first["previous"],
        maintenance_since=first["maintenance_since"],
        outages=[
            (moment_from_json(start), moment_from_json(end)) for start, end in first["outages"]
        ],
    )


def moment_from_json(text: str) -> datetime:
    """Parse a time in JSON, where SQLite writes no zone and Postgres writes its session's."""
    moment = datetime.fromisoformat(text)
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
