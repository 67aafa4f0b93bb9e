"""Bounds the games that bots go on playing after the last person is out."""

from django.db.models import Exists, OuterRef

from games.engine.commands import Cancel
from games.models import Seat, Status
from games.selectors.listings import live_seats
from games.store import Table
from players.models import Kind

# Bots finish within a minute or so, so only someone who walks out of game after game has so many.
MOST_ABANDONED = 3


def end_if_too_many(table: Table) -> None:
    # A tournament needs its results, and bounds its own bots.
    if (
        table.game.status != Status.ACTIVE
        or table.game.tournament
        or not table.logged("player_out")
    ):
        return
    if any(seat.dice_count for seat in table.seats if seat.player.kind != Kind.BOT):
        return
    playing = Seat.objects.filter(game=OuterRef("game"), dice_count__gt=0).exclude(
        player__kind=Kind.BOT
    )
    out = (table.seats[e.data["seat"]].player for e in table.events if e.type == "player_out")
    for person in [player for player in out if player.kind != Kind.BOT]:
        if (
            live_seats(person).filter(~Exists(playing), game__tournament__isnull=True).count()
            >= MOST_ABANDONED
        ):
            return table.apply(Cancel(reason="deserted"))
