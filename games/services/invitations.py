"""Inviting players to a table by name, without letting anyone pester them."""

from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet

from games.models import Invitation, Status
from games.selectors import access
from games.services import tables
from games.services.changes import change
from games.services.idempotency import IdempotencyKey
from games.store import Table
from languages.messages import because
from liarsdice_server import limits
from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem, invalid
from players.models import Player
from players.services import blocks

OPEN, DECLINED = Invitation.Status.OPEN, Invitation.Status.DECLINED
# In this time, one player sends another at most so many notices of invitations that they do not
# take up, and after as many refusals cannot invite them at all.
PESTERING_SPAN, PESTERING = timedelta(days=1), 3


def invite(
    *, game_id: UUID, player: Player, username: str, idempotency_key: IdempotencyKey | None = None
) -> tuple[Table, Player]:
    access.require_member(access.find(game_id), player)
    guest = blocks.other_player(player=player, username=username)
    limits.spend(("invitation", player.id))

    def act(table: Table) -> None:
        access.require_member(table, player)
        tables.require_open(table)
        if table.seat_of(guest) or table.is_managed_by(guest):
            raise invalid(
                {
                    "username": [
                        because("invitee_already_seated", "That player is already at this table.")
                    ]
                }
            )
        if not guest.is_active or access.has_block_with_table(table, guest):
            raise Problem(
                "forbidden",
                because(
                    "invitee_unavailable", "That player cannot be invited. Invite someone else."
                ),
            )
        if access.is_outsider(table.game, guest):
            outside = because("invitee_not_in_club", "That player is not in this table's club.")
            raise Problem("forbidden", outside)
        if table.game.bars(guest):
            raise Problem(
                "forbidden",
                because(
                    "invitee_is_program", "That player is a program, and this table bars programs."
                ),
            )
        earlier = guest.invitations.filter(game=game_id).first()
        if earlier and earlier.status == OPEN:
            return
        if (earlier and earlier.status == DECLINED) or has_had_enough(table, player, guest):
            raise Problem(
                "forbidden",
                because("invitee_declined", "That player has declined. Invite someone else."),
            )
        for removal in guest.removals.filter(game=game_id):
            if not table.is_run_by(player):
                raise Problem(
                    "forbidden",
                    because(
                        "invitee_was_removed",
                        "That player was removed. Only the host can ask them back.",
                    ),
                )
            table.unsaved.remove(removal)
        if earlier:
            _reopen(table, earlier, player)
        else:
            add_invitation(table, player, guest)

    return change(game_id, act, idempotency_key), guest


def add_invitation(table: Table, inviter: Player, guest: Player) -> None:
    invitation = Invitation(game=table.game, player=guest, inviter=inviter, created_at=table.now)
    table.unsaved.added.append(invitation)
    if _not_taken_up(table, inviter, guest).count() < PESTERING:
        table.announcements.invitations.append(invitation)
    _announce(table, invitation)


def has_had_enough(table: Table, inviter: Player, guest: Player) -> bool:
    return _not_taken_up(table, inviter, guest).filter(status=DECLINED).count() >= PESTERING


def _not_taken_up(table: Table, inviter: Player, guest: Player) -> QuerySet[Invitation]:
    recent = guest.invitations.filter(inviter=inviter, created_at__gt=table.now - PESTERING_SPAN)
    return recent.exclude(game__seats__player=guest)


def _reopen(table: Table, invitation: Invitation, inviter: Player) -> None:
    """Open an invitation again. Notify the guest only if they have sat down since the last time."""
    if invitation.status == Invitation.Status.LEFT:
        table.announcements.invitations.append(invitation)
    set_status(table, invitation, OPEN)
    invitation.inviter = inviter


def decline(*, game_id: UUID, player: Player) -> None:
    none = Problem(
        "not_found", because("no_invitation_to_game", "You have no invitation to that game.")
    )
    still_open = player.invitations.filter(game=game_id, status=OPEN)

    def act(table: Table) -> None:
        invitation = still_open.first()
        if invitation is None:
            raise none
        set_status(table, invitation, DECLINED)

    if not still_open.exists():
        raise none
    change(game_id, act)


def withdraw(*, game_id: UUID, player: Player, guest_id: UUID) -> None:
    def act(table: Table) -> None:
        access.require_member(table, player)
        sent = Invitation.objects.filter(game=game_id, player=guest_id, status=OPEN)
        invitation = sent.exclude(game__seats__player=guest_id).first()
        if invitation is None or table.game.status != Status.WAITING:
            raise Problem(
                "not_found",
                because(
                    "no_open_table_invitation", "That player has no open invitation to this table."
                ),
            )
        if invitation.inviter_id != player.id and not table.is_run_by(player):
            raise Problem(
                "not_host",
                because(
                    "not_your_table_invitation",
                    "Only the host, or whoever sent it, can withdraw it.",
                ),
            )
        set_status(table, invitation, Invitation.Status.WITHDRAWN)

    change(game_id, act)


def set_status(table: Table, invitation: Invitation, status: str) -> None:
    table.unsaved.track(invitation)
    invitation.status = status
    table.release_seat(invitation.player_id)
    _announce(table, invitation)


def _announce(table: Table, invitation: Invitation) -> None:
    """Tell of a change on each player's own stream, since invitations are not in the public log."""
    table.game.invitation_changes += 1
    table.notify_players()
    table.announcements.topics.add(wakeups.player_topic(invitation.player_id))
