"""Holds back a turn's push and mail, so that none is written for a player who moves promptly."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from games.models import Status
from games.notices.base import EMAIL, PUSH, in_use
from games.notices.turns import YourTurn, turn_grace
from games.store import Table
from liarsdice_server.news import wakeups
from notices import looks, outbox
from notices.channels import push
from notices.recipients import Notice
from players.models import Kind

# The sweep comes twice a second, so the rows are written by the time that a push is due.
FIRST_HOLD = push.WAIT - timedelta(seconds=0.5)
YOUR_TURN = YourTurn()


def release(table: Table, others: Sequence[Notice]) -> list[Notice]:
    """Return the mover's push and mail if it is time, or else have the sweep come back for them."""
    game = table.game
    if game.status != Status.ACTIVE:
        game.untold_since = game.tell_at = None
    elif table.turn_changed:
        game.untold_since = table.now
    if game.untold_since is None:
        return []
    since, player = min(game.untold_since, table.now), table.seat_to_move.player
    channels = () if player.kind == Kind.BOT else in_use(table, player, (EMAIL, PUSH))
    owed = list(
        outbox.notices(YOUR_TURN, player, {}, now=since, grace=turn_grace(table), channels=channels)
    )
    # A channel sends just one of the notices that come together, so it must be shown them all.
    alone = not any(each.player_id == player.id and each.channel in channels for each in others)
    if owed and alone and table.now < (until := _held_until(table, since, owed)):
        game.tell_at = until
        return []
    game.untold_since = game.tell_at = None
    return [each._replace(data=YOUR_TURN.to_mover(table)[1]) for each in owed]


def _held_until(table: Table, since: datetime, owed: Sequence[Notice]) -> datetime:
    until = since + FIRST_HOLD
    if table.now >= until:
        watched = table.seat_to_move.player_id, wakeups.game_topic(table.game.id)
        # No push would go yet to someone who saw the turn begin, even if they have left since.
        if looks.attention(*watched).looking:
            until = since + min(3 * (table.now - since), push.GONE_FOR, turn_grace(table))
    return min([until, *(each.due_at for each in owed if each.channel == EMAIL)])
