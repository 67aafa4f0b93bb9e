"""Reads a game in one statement, so that what is read is all from one moment."""

from uuid import UUID

from django.db.models import F, FilteredRelation, OuterRef, Q, QuerySet, Subquery, UUIDField
from django.utils import timezone

from games.engine import state as engine
from games.models import Bid, Game, Outage, Round, Seat
from games.store.table import Table
from liarsdice_server.db.prepared import Columns, JsonRows, Prepared, Slot
from players.models import Player, Webhook

PLAYER_FIELDS = (
    *("username", "kind", "bot_level", "away_since", "away_until"),
    *("email_confirmed", "mail_turns", "mail_reminders"),
)


def open_maintenance() -> QuerySet[Outage]:
    return Outage.objects.filter(cause=Outage.MAINTENANCE, ended_at=None)


# One row for each seat. Nothing here grows with the length of the game.
_TABLE = Prepared(
    lambda: Game.objects.filter(id=Slot("id", UUIDField())).annotate(
        current=FilteredRelation("rounds", condition=Q(rounds__number=F("round_number")))
    ),
    game=Columns(Game),
    round=Columns(Round, "current"),
    seat=Columns(Seat, "seats"),
    player=Columns(Player, "seats__player", only=PLAYER_FIELDS),
    webhooks=lambda: JsonRows(
        Webhook.objects.filter(player=OuterRef("seats__player"), disabled_at=None), "id", "events"
    ),
    maintenance_since=lambda: Subquery(open_maintenance().values("started_at")[:1]),
    bids=lambda: JsonRows(
        Bid.objects.filter(round=OuterRef("current__id")),
        *("number", "seat", "quantity", "face", "auto"),
    ),
    previous=lambda: Subquery(
        Round.objects.filter(game=OuterRef("id"), number=OuterRef("round_number") - 1).values(
            "outcome"
        )
    ),
)


def load(game_id: UUID) -> Table | None:
    rows = _TABLE.rows(id=game_id)
    if not rows:
        return None
    seats, webhooks = [], {}
    for row in rows:
        if seat := row["seat"]:
            Seat.player.field.set_cached_value(seat, row["player"])
            seats.append(seat)
            webhooks[seat.player_id] = [(UUID(id), events) for id, events in row["webhooks"]]
    first = rows[0]
    current = first["round"]
    return Table(
        game=first["game"],
        now=timezone.now(),
        seats=sorted(seats, key=lambda seat: seat.number),
        round=current,
        bids=tuple(
            engine.Bid(seat, quantity, face, bool(auto))
            for _, seat, quantity, face, auto in sorted(first["bids"])
        ),
        last_round=(current and current.outcome) or first["previous"],
        webhooks=webhooks,
        maintenance_since=first["maintenance_since"],
    )
