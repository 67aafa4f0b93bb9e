"""The sweep's part in telling a mover of their turn, without its part in ending the turn."""

from django.utils import timezone

from games.models import Game
from games.services.changes import change


def write_held_notices():
    now = timezone.now()
    for game in Game.objects.filter(tell_at__lte=now, wake_at__lte=now):
        change(game.id, lambda table: None)
