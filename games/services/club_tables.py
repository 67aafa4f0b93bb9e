"""Tables for a club's members: what they start from, and clearing them of those who leave it."""

from collections.abc import Callable
from uuid import UUID

from games import store
from games.models import Game, Status
from games.services import invitations, tables
from games.services.changes import change
from games.store import Table
from liarsdice_server.hooks import Hook
from players.models import Player

# Returns what the tables of the club with this id start from, or refuses one who is not a member.
setup_of_club: Hook[[UUID, Player], tables.Setup] = Hook()


def take_out(club_id: UUID, player: Player) -> None:
    """Call this in the transaction that ends the membership. Games in play go on."""

    def act(table: Table) -> None:
        if table.is_managed_by(player):
            tables.close(table, reason="manager")
        elif seat := table.seat_of(player):
            tables.unseat(table, seat, removed=False)
        else:
            for invitation in player.invitations.filter(
                game=table.game.id, status=invitations.OPEN
            ):
                invitations.set_status(table, invitation, invitation.Status.WITHDRAWN)

    # A table that the player is making at this moment is either seen here or refused.
    Player.objects.lock(player.id)
    _change_waiting(club_id, act)


def close_all(club_id: UUID) -> None:
    _change_waiting(club_id, lambda table: tables.close(table, reason="manager"))


def _change_waiting(club_id: UUID, act: Callable[[Table], None]) -> None:
    waiting = Game.objects.filter(club_id=club_id, status=Status.WAITING)
    # This locks them, and a join that is under way must be judged again.
    store.make_due(waiting)
    for game_id in waiting.values_list("id", flat=True):
        change(game_id, act)
