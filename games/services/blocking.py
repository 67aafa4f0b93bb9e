"""Blocking a player, which also parts the two at any table that has not started."""

from django.db import transaction
from django.db.models import QuerySet

from games import store
from games.models import Game, Status
from games.selectors.listings import live_seats
from games.services import tables
from games.services.changes import change
from games.store import Table
from players.models import Player
from players.services import blocks


@transaction.atomic
def block_player(*, player: Player, other: Player) -> None:
    blocks.block(player=player, other=other)

    def part(table: Table) -> None:
        own, theirs = table.seat_of(player), table.seat_of(other)
        if table.game.status != Status.WAITING:
            return
        # A block gives nobody but the host or manager the power to clear another's seat.
        if theirs and table.is_run_by(player):
            tables.unseat(table, theirs, removed=True)
        elif own and (theirs or table.is_managed_by(other)):
            tables.unseat(table, own, removed=False)

    mine, theirs = _waiting_tables(player), _waiting_tables(other)
    # A join that is under way must be judged again, now against the block.
    store.make_due(mine | theirs)
    for game_id in (mine & theirs).values_list("id", flat=True):
        change(game_id, part)


def _waiting_tables(player: Player) -> QuerySet[Game]:
    managed = player.managed_games.filter(ended_at=None).values("id")
    own = live_seats(player).values("game").union(managed)
    return Game.objects.filter(status=Status.WAITING, id__in=own)
