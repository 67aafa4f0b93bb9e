"""Tables for a club's members: what they start from, and clearing them of those who leave it."""

from uuid import UUID

from django.db.models import Q, QuerySet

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
    theirs = Q(manager=player) | Q(seats__player=player) | Q(invitations__player=player)
    for game_id in set(_lock_waiting(club_id).filter(theirs).values_list("id", flat=True)):
        change(game_id, act)


def close_all(club_id: UUID) -> None:
    for game_id in _lock_waiting(club_id).values_list("id", flat=True):
        change(game_id, lambda table: tables.close(table, reason="manager"))


def _lock_waiting(club_id: UUID) -> QuerySet[Game]:
    """Lock the club's waiting tables. A join that is under way must then be judged again."""
    waiting = Game.objects.filter(club_id=club_id, status=Status.WAITING)
    store.make_due(waiting)
    return waiting
