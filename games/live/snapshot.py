"""One cheap query that tells whether anything on a player's stream can have changed."""

from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import (
    DateTimeField,
    F,
    Func,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    UUIDField,
)

from games.live import tournament_parts
from games.models import Game, Invitation, Message, Removal
from games.selectors.social import can_be_accepted
from games.store.loading import open_maintenance
from liarsdice_server.db.prepared import JsonRows, Prepared, Slot
from players.models import Player

# A table that a player was removed from is in none of their lists, so this is how they find out.
REMOVALS_TOLD_FOR = timedelta(days=7)


class Snapshot(NamedTuple):
    # Of live and just-ended games, managed ones too.
    versions: dict[UUID, int]
    # Of games whose players were lately notified of something outside the log.
    message_counts: dict[UUID, int]
    # Hidden or erased.
    messages_gone: dict[UUID, int]
    rematches: dict[UUID, UUID]
    invitation_changes: dict[UUID, int]
    # The tables that the player is invited to, and those that they were lately removed from.
    invited_to: frozenset[UUID]
    removed_from: frozenset[UUID]
    tournaments: frozenset[tournament_parts.Part]
    maintenance_since: datetime | None


NOTHING = Snapshot({}, {}, {}, {}, {}, frozenset(), frozenset(), frozenset(), None)


def _games(**of_seat: Slot) -> QuerySet[Game]:
    conditions = {f"seats__{name}": value for name, value in of_seat.items()}
    return Game.objects.filter(seats__player=OuterRef("id"), **conditions)


def _messages_shown() -> Subquery:
    shown = Message.objects.filter(game=OuterRef("id"), hidden=False)
    return Subquery(shown.values(count=Func(F("number"), function="COUNT")), IntegerField())


_SINCE = Slot("since", DateTimeField())
_SNAPSHOT = Prepared(
    lambda: Player.objects.filter(id=Slot("player", UUIDField())),
    recent=lambda: JsonRows(_games(game_ended_at__gt=_SINCE), "id", "version"),
    notified=lambda: JsonRows(
        _games(notified_at__gt=_SINCE).annotate(shown=_messages_shown()),
        "id",
        "message_count",
        "rematch_id",
        "invitation_changes",
        "shown",
    ),
    managed=lambda: JsonRows(
        Game.objects.filter(Q(ended_at=None) | Q(ended_at__gt=_SINCE), manager=OuterRef("id")),
        *("id", "version", "invitation_changes"),
    ),
    invited=lambda: JsonRows(
        Invitation.objects.filter(can_be_accepted(), player=OuterRef("id")), "game_id"
    ),
    removed=lambda: JsonRows(
        Removal.objects.filter(
            player=OuterRef("id"), created_at__gt=Slot("removed_since", DateTimeField())
        ),
        "game_id",
    ),
    tournaments=lambda: tournament_parts.query(Slot("player", UUIDField()), _SINCE),
    maintenance_since=lambda: Subquery(open_maintenance().values("started_at")[:1]),
)


def take_snapshot(player: Player, since: datetime) -> Snapshot:
    (row,) = _SNAPSHOT.rows(player=player.id, since=since, removed_since=since - REMOVALS_TOLD_FOR)
    notified, managed = row["notified"], row["managed"]
    return Snapshot(
        versions={UUID(game): version for game, version, *_ in (*row["recent"], *managed)},
        message_counts={UUID(game): count for game, count, *_ in notified},
        messages_gone={
            UUID(game): said - shown for game, said, *_, shown in notified if said > shown
        },
        rematches={UUID(game): UUID(rematch) for game, _, rematch, *_ in notified if rematch},
        invitation_changes={UUID(game): count for game, _, _, count, _ in notified if count}
        | {UUID(game): count for game, _, count in managed if count},
        invited_to=frozenset(UUID(game) for (game,) in row["invited"]),
        removed_from=frozenset(UUID(game) for (game,) in row["removed"]),
        tournaments=tournament_parts.read(row["tournaments"]),
        maintenance_since=row["maintenance_since"],
    )
