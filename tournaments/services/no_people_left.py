"""Stops the bots' games in a tournament that has no person left in it.

Its round then closes as any other does, and the tournament finishes for want of players.
"""

from functools import partial

from django.db.models import Exists, OuterRef

from games.models import Seat
from games.services.changes import change
from players.models import Kind
from tournaments.models import STILL_IN, Entrant, Pairing, Phase, Tournament
from tournaments.services import clearing

# The rest wait for the next run, so that this never keeps a worker's thread for long.
GAMES_AT_ONCE = 50


def stop_deserted_games() -> None:
    """Cancel the games. This is a job because a no-show or suspension wakes no tournament."""
    people = Entrant.objects.filter(
        STILL_IN, tournament=OuterRef("id"), player__is_active=True
    ).exclude(player__kind=Kind.BOT)
    deserted = Tournament.objects.filter(~Exists(people), phase=Phase.PLAYING)
    # Someone who was removed may still have a game to play out.
    playing = Seat.objects.filter(game=OuterRef("game"), dice_count__gt=0).exclude(
        player__kind=Kind.BOT
    )
    tables = Pairing.objects.filter(
        ~Exists(playing),
        tournament__in=list(deserted.values_list("id", flat=True)),
        scores__isnull=True,
        game__isnull=False,
    )
    for game_id in tables.values_list("game", flat=True)[:GAMES_AT_ONCE]:
        change(game_id, partial(clearing.cancel_game, reason="deserted"))
