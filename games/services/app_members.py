"""Takes a service app's members out of their games, so that nobody waits for them."""

from uuid import UUID

from django.db.models import Q

from games.models import Seat, Status, Ticket
from games.services import closing
from players.models import AppShutdown, Player, ServiceApp
from players.services import accounts, members

# Of one app in one run. The rest wait for the next.
BATCH = 50


def erase(member: Player) -> None:
    # Or deleting and making again would lift a suspension.
    accounts.require_not_suspended(member)
    # While they are still the app's, so that its webhook hears of it.
    closing.quit_games(member)
    closing.close_account(player=member)


def finish_shutdowns() -> None:
    for shutdown in AppShutdown.objects.all():
        waiting = Ticket.objects.filter(player__app=shutdown.app_id, status=Ticket.Status.WAITING)
        waiting.update(status=Ticket.Status.CANCELLED)
        if ServiceApp.objects.filter(id=shutdown.app_id).exists():
            left = _stand_up(shutdown.app_id)
        else:
            left = _erase_some(shutdown.app_id)
        if not left:
            shutdown.delete()


def _stand_up(app_id: UUID) -> bool:
    """Take some of the app's members out of their games, and say whether there were any."""
    playing = Q(game__status=Status.WAITING) | Q(game__status=Status.ACTIVE, dice_count__gt=0)
    seated = Seat.objects.filter(playing, player__app=app_id).values("player")
    batch = list(Player.objects.filter(id__in=seated, app__approved_at=None)[:BATCH])
    for member in batch:
        closing.quit_games(member)
    return bool(batch)


def _erase_some(app_id: UUID) -> bool:
    batch = list(members.of_app(app_id)[:BATCH])
    for member in batch:
        closing.close_account(player=member)
    return bool(batch)
