"""One cheap query that tells whether anything on a player's stream can have changed."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import DateTimeField, OuterRef, QuerySet, UUIDField

from games.models import Game, Invitation
from liarsdice_server.db.prepared import JsonRows, Prepared, Slot
from players.models import Player


class Glance(NamedTuple):
    # Of live and just-ended games.
    versions: dict[UUID, int]
    # Of games with recent talk or a rematch.
    message_counts: dict[UUID, int]
    rematches: dict[UUID, UUID]
    invitations: frozenset[str]


def _games(**of_seat: Slot) -> QuerySet[Game]:
    conditions = {f"seats__{name}": value for name, value in of_seat.items()}
    return Game.objects.filter(seats__player=OuterRef("id"), **conditions)


_SINCE = Slot("since", DateTimeField())
_GLANCE = Prepared(
    lambda: Player.objects.filter(id=Slot("player", UUIDField())),
    recent=lambda: JsonRows(_games(held_until__gt=_SINCE), "id", "version"),
    stirred=lambda: JsonRows(_games(stirred_at__gt=_SINCE), "id", "message_count", "rematch_id"),
    invitations=lambda: JsonRows(
        Invitation.objects.filter(player=OuterRef("id"), game__started_at=None), "id"
    ),
)


def glance(player: Player, since: datetime) -> Glance:
    (row,) = _GLANCE.rows(player=player.id, since=since)
    stirred = row["stirred"]
    return Glance(
        versions={UUID(game): version for game, version in row["recent"]},
        message_counts={UUID(game): count for game, count, _ in stirred},
        rematches={UUID(game): UUID(rematch) for game, _, rematch in stirred if rematch},
        invitations=frozenset(invitation for (invitation,) in row["invitations"]),
    )
