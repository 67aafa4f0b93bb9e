"""Closes an account at once, then takes it out of every live game and erases it."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import F

from games.engine.commands import Resign
from games.models import Closing, NextSeed, Receipt, Status
from games.selectors.listings import live_seats
from games.services import arranging, tables
from games.services.changes import change
from games.services.moderation import announce_talk_changed
from games.store import Table
from liarsdice_server import timekeeping
from liarsdice_server.db.connections import DATABASE_AWAY
from liarsdice_server.hooks import Hook
from players.models import Player
from players.services import closing

# The request that began a closing has had this long to finish it.
LEFT_UNFINISHED = timedelta(seconds=5)
# A game that ended longer ago is unlikely to be on anyone's screen.
STILL_ON_SCREEN = timedelta(days=1)

# Called with a closed account. Each function must be safe to repeat.
before_leaving_games: Hook[[Player], None] = Hook()


def close_account(*, player: Player) -> None:
    with transaction.atomic():
        closing.close(player)
        Closing.objects.get_or_create(player_id=player.id, defaults={"begun_at": timekeeping.now()})
    # The account is closed whatever happens now, and `finish_closings` will see to the rest.
    with suppress(*DATABASE_AWAY):
        _finish(player)


def finish_closings() -> None:
    unfinished = Closing.objects.filter(begun_at__lt=timekeeping.now() - LEFT_UNFINISHED)
    for player in Player.objects.filter(id__in=unfinished.values("player_id"))[:100]:
        _finish(player)


def _finish(player: Player) -> None:
    player.tickets.all().delete()
    before_leaving_games.call_all(player)
    arranging.let_go(player)
    quit_games(player)
    closing.erase_belongings(player)
    _erase_messages(player)
    for rows in (
        player.invitations,
        player.invitations_sent,
        player.removals,
        player.reports,
        NextSeed.objects.filter(player=player),
        Receipt.objects.filter(player=player),
    ):
        rows.all().delete()
    player.seats.exclude(rating_change=None, no_show_at=None).update(
        rating_change=None, no_show_at=None
    )
    player.labelled_games.update(metadata=None, metadata_author=None, revision=F("revision") + 1)
    Closing.objects.filter(player_id=player.id).delete()


def _erase_messages(player: Player) -> None:
    shown = player.messages.exclude(game__ended_at__lt=timekeeping.now() - STILL_ON_SCREEN)
    for game_id in set(shown.values_list("game", flat=True)):
        with transaction.atomic():
            player.messages.filter(game=game_id).delete()
            announce_talk_changed(game_id)
    player.messages.all().delete()


def quit_games(player: Player) -> None:
    def act(table: Table) -> None:
        seat = table.seat_of(player)
        if seat and table.game.status == Status.WAITING:
            tables.unseat(table, seat, removed=False)
        elif seat and table.game.status == Status.ACTIVE and seat.dice_count:
            table.apply(Resign(seat.number))

    for game_id in live_seats(player).values_list("game", flat=True):
        change(game_id, act)
