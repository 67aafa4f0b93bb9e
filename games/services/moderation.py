"""What an operator can do to players and their messages, each with its audit entry."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.models import Message, Seat, Ticket
from games.selectors.listings import live_seats
from liarsdice_server import background, wakeups
from liarsdice_server.problems import Problem
from players.models import AuditEntry, Delivery, Kind, Player
from players.services import tokens


@transaction.atomic
def suspend(*, actor: Player, reason: str, player_id: UUID) -> None:
    """Their tokens and streams stop at once. Their games run on, with the stand-in."""
    player = _subject(actor, player_id)
    _set_active(player, active=False)
    player.tickets.filter(status=Ticket.Status.WAITING).update(status=Ticket.Status.CANCELLED)
    wakeups.publish(wakeups.access_topic(player.id))
    AuditEntry.objects.create(actor=actor, action="suspend", player_id=player.id, reason=reason)


@transaction.atomic
def reinstate(*, actor: Player, reason: str, player_id: UUID) -> None:
    _set_active(_subject(actor, player_id), active=True)
    AuditEntry.objects.create(actor=actor, action="reinstate", player_id=player_id, reason=reason)


@transaction.atomic
def revoke_tokens(*, actor: Player, reason: str, player_id: UUID) -> None:
    tokens.revoke_all(player=_subject(actor, player_id))
    AuditEntry.objects.create(
        actor=actor, action="revoke_tokens", player_id=player_id, reason=reason
    )


def _subject(actor: Player, player_id: UUID) -> Player:
    found = Player.objects.lock(player_id)
    if not found or found[0].kind in (Kind.BOT, Kind.DELETED):
        raise Problem("not_found", "This works only on a person or a guest.")
    player = found[0]
    if player == actor:
        raise Problem("forbidden", "That is your own account. Ask another operator.")
    if player.is_staff and not actor.is_superuser:
        raise Problem("forbidden", "Only a superuser can do that to an operator.")
    # Locking an opponent out would be a way to act on one's own game.
    if live_seats(actor).filter(game__seats__player=player).exists():
        raise Problem("forbidden", "You are in a game with this player. Ask another operator.")
    return player


def _set_active(player: Player, *, active: bool) -> None:
    if player.is_active == active:
        raise Problem("forbidden", f"This player is {'not' if active else 'already'} suspended.")
    player.is_active = active
    player.save(update_fields=["is_active"])


@transaction.atomic
def hide_message(*, actor: Player, reason: str, message_id: UUID) -> None:
    _close_reports(actor, reason, message_id, "hide_message")
    Message.objects.filter(id=message_id).update(hidden=True)


@transaction.atomic
def dismiss_reports(*, actor: Player, reason: str, message_id: UUID) -> None:
    _close_reports(actor, reason, message_id, "dismiss_report")


def _close_reports(actor: Player, reason: str, message_id: UUID, action: str) -> None:
    message = Message.objects.filter(id=message_id).first()
    if message is None:
        raise Problem("not_found", "That message has been erased.")
    if Seat.objects.filter(game=message.game_id, player=actor).exists():
        raise Problem("forbidden", "You sit in this game. Ask another operator.")
    message.reports.filter(handled_at=None).update(handled_at=timezone.now())
    AuditEntry.objects.create(
        actor=actor,
        action=action,
        game_id=message.game_id,
        player_id=message.player_id,
        detail=f"Message {message.number}",
        reason=reason,
    )


@transaction.atomic
def retry_delivery(*, actor: Player, reason: str, delivery_id: UUID) -> None:
    failed = Delivery.objects.filter(id=delivery_id, status=Delivery.Status.FAILED)
    delivery = failed.select_related("webhook").first()
    if delivery is None:
        raise Problem("not_found", "Only a delivery that has failed can be retried.")
    if hook := delivery.webhook:
        # It would be dropped unsent otherwise. If it fails again, so does the webhook.
        hook.disabled_at, hook.disabled_reason = None, ""
        hook.save(update_fields=["disabled_at", "disabled_reason"])
    failed.update(status=Delivery.Status.PENDING, due_at=timezone.now())
    AuditEntry.objects.create(
        actor=actor,
        action="retry_delivery",
        player_id=delivery.player_id,
        detail=f"{delivery.channel} {delivery.kind}",
        reason=reason,
    )
    transaction.on_commit(lambda: background.nudge("deliver"))
