"""Who has shut whom out."""

from collections.abc import Collection
from typing import ClassVar
from uuid import UUID

from django.db import models
from django.db.models import F, Q

from liarsdice_server import timekeeping
from players.models.accounts import Player


class BlockManager(models.Manager["Block"]):
    def between(self, player_id: UUID, others: Collection[UUID]) -> models.QuerySet["Block"]:
        """Return the blocks between a player and any of the others, whoever made them."""
        return self.filter(
            Q(player=player_id, blocked__in=others) | Q(player__in=others, blocked=player_id)
        )


class Block(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="blocked_by")
    created_at = models.DateTimeField(default=timekeeping.now)

    objects: ClassVar[BlockManager] = BlockManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="blocked_once", fields=["player", "blocked"]),
            models.CheckConstraint(name="block_is_of_another", condition=~Q(player=F("blocked"))),
        ]
