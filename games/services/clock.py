"""A game's deadline, and when the sweep must next look at it."""

from datetime import datetime, timedelta

from games.models import Game, Status
from games.store import Table

QUICK_TURN_SECONDS = 3600
QUICK_TABLE_LASTS = timedelta(minutes=30)
TABLE_LASTS = timedelta(days=7)


def wind(table: Table) -> None:
    game = table.game
    if game.over:
        game.deadline = game.wake_at = None
    elif game.status == Status.WAITING:
        game.wake_at = expiry(game)
    else:
        if table.turn_changed:
            game.deadline = table.now + timedelta(seconds=game.turn_seconds)
        game.wake_at = table.now if table.bot_to_move else game.deadline


def expiry(game: Game) -> datetime:
    """When an unfilled table closes. A quick one would start and run out with its host away."""
    quick = game.turn_seconds < QUICK_TURN_SECONDS
    return game.created_at + (QUICK_TABLE_LASTS if quick else TABLE_LASTS)
