"""Inviting players to a table by name."""

from uuid import UUID

from games.models import Invitation
from games.notifications.owing import deliveries
from games.selectors import access
from games.services import tables
from games.services.changes import change
from games.services.retries import Retry
from games.store import Table
from games.store.table import webhooks_of
from liarsdice_server import limits, wakeups
from liarsdice_server.problems import Problem, invalid
from players.models import Notice, Player
from players.services import blocks


def invite(
    *, game_id: UUID, player: Player, username: str, retry: Retry | None = None
) -> tuple[Table, Player]:
    access.require_seat(access.find(game_id), player)
    guest = blocks.other_player(player=player, username=username)
    limits.spend(("invitation", player.id))

    def act(table: Table) -> None:
        access.require_seat(table, player)
        tables.require_open(table)
        if table.seat_of(guest):
            raise invalid({"username": ["That player is already at this table."]})
        if not guest.is_active or blocks.kept_from(player, [guest.id]):
            raise Problem("forbidden", "That player cannot be invited. Invite someone else.")
        if not guest.invitations.filter(game=game_id).exists():
            add_invitation(table, player, guest)

    return change(game_id, act, retry), guest


def add_invitation(table: Table, inviter: Player, guest: Player) -> None:
    game, now = table.game, table.now
    table.added.append(Invitation(game_id=game.id, player=guest, inviter=inviter, created_at=now))
    facts = {"game_id": str(game.id), "player_id": str(guest.id), "from_player_id": str(inviter.id)}
    table.added += deliveries(guest, Notice.INVITATION, facts, webhooks_of(guest), now, now)
    table.topics.add(wakeups.player_topic(guest.id))


def decline(*, game_id: UUID, player: Player) -> None:
    if not player.invitations.filter(game=game_id).delete()[0]:
        raise Problem("not_found", "You have no invitation to that game.")
