"""Playing again: one new table for everyone from an ended game."""

from uuid import UUID

from django.db import transaction

from games.engine.rules import MIN_SEATS
from games.models import Game, Visibility
from games.selectors import access
from games.services import tables
from games.services.changes import change, commit
from games.services.invitations import add_invitation
from games.services.retries import Retry, once
from games.store import Table
from liarsdice_server.problems import Problem
from players.models import Kind, Player
from players.services import blocks


def rematch(
    *, game_id: UUID, player: Player, entropy: str = "", retry: Retry | None = None
) -> Table:
    def join(table: Table) -> None:
        if table.seat_of(player):
            return
        if blocks.kept_from(player, [seat.player_id for seat in table.seats]):
            raise Problem("forbidden", "You cannot join this rematch. Make a table of your own.")
        tables.sit(table, player, entropy)

    @transaction.atomic
    def act() -> Table:
        # Those who ask at the same moment take turns, and so find the first one's table.
        list(Game.objects.filter(id=game_id).select_for_update(no_key=True).values("id"))
        old = access.find(game_id)
        access.require_seat(old, player)
        if not old.game.over:
            raise Problem("game_not_over", "Ask for a rematch once this game has ended.")
        offered = old.game.rematch
        if offered and (offered.started_at or not offered.over):
            return change(offered.id, join, retry)
        table = _lay_again(old, player, entropy)
        commit(table, retry)
        old.game.rematch = table.game
        old.stir()
        commit(old)
        return table

    return once(retry, act, access.find)


def _lay_again(old: Table, host: Player, entropy: str) -> Table:
    others = [seat.player_id for seat in old.seats if seat.player_id != host.id]
    apart = blocks.kept_from(host, others)
    willing = Player.objects.filter(id__in=set(others) - apart, is_active=True).in_bulk()
    tables.require_room_for_table(host)
    setup = tables.Setup(
        max_seats=max(MIN_SEATS, 1 + len(willing)),
        # Whatever the old game was, the new seats are meant for its players.
        visibility=Visibility.PRIVATE,
        rules=old.rules,
        turn_seconds=old.game.turn_seconds,
        max_missed=old.game.max_missed,
        allow_vacation=old.game.allow_vacation,
    )
    table = tables.lay(host, setup)
    tables.give_entropy(table, table.seats[0], entropy)
    for other in (willing[player_id] for player_id in others if player_id in willing):
        if other.kind == Kind.BOT:
            tables.sit(table, other)
        else:
            add_invitation(table, host, other)
    return table
