"""Declaring that a program plays an account, which cannot be taken back."""

from django.conf import settings
from django.utils.module_loading import import_string

from liarsdice_server.problems import Problem
from players.models import Player, Rating


def set_automated(player: Player, automated: bool) -> None:
    """Call it with the player locked. Whatever bars programs takes that lock to admit someone."""
    if automated == player.automated:
        return
    if not automated:
        raise Problem("forbidden", "A program's account stays one. Register another to play on.")
    for path in settings.BEFORE_BECOMING_PROGRAM:
        import_string(path)(player)
    player.automated = True
    player.save(update_fields=["automated"])
    # A place among the established programs is earned against programs.
    Rating.objects.filter(player=player).update(established=False)
