"""Closing an account: out of every live game, and then erased."""

from django.db import transaction

from games.engine.commands import Resign
from games.models import Receipt, Status, Ticket
from games.selectors.listings import live_seats
from games.services import tables
from games.services.changes import change
from games.store import Table
from players.models import Player
from players.services.closing import erase


def close_account(*, player: Player) -> None:
    """If this is cut short the token still works, and asking again finishes the job."""
    player.tickets.filter(status=Ticket.Status.WAITING).update(status=Ticket.Status.CANCELLED)
    _quit_games(player)
    with transaction.atomic():
        for rows in (
            player.tickets,
            player.invitations,
            player.invitations_sent,
            player.messages,
            player.reports,
            Receipt.objects.filter(player=player),
        ):
            rows.all().delete()
        erase(player)
    # Another of their requests may have taken a seat in the meantime.
    _quit_games(player)


def _quit_games(player: Player) -> None:
    def act(table: Table) -> None:
        seat = table.seat_of(player)
        if seat and table.game.status == Status.WAITING:
            tables.unseat(table, seat, removed=False)
        elif seat and table.game.status == Status.ACTIVE and seat.dice_count:
            table.apply(Resign(seat.number))

    for game_id in live_seats(player).values_list("game", flat=True):
        change(game_id, act)
