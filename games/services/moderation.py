"""What an operator can do to players and their messages, each with its audit entry."""

from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from games.models import Message, Report, Seat, Ticket
from games.selectors.listings import live_seats
from games.services.changes import change
from games.store import Table
from languages.messages import in_english
from liarsdice_server import timekeeping
from liarsdice_server.hooks import Hook
from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem
from notices import outbox
from notices.channels import CHANNELS
from notices.models import Delivery, Webhook
from players.models import AuditEntry, Kind, Player, ServiceApp
from players.services import access, naming, recovery

# Called with a player once their suspension has been committed.
after_suspension: Hook[[Player], None] = Hook()


@transaction.atomic
def suspend(*, actor: Player, reason: str, player_id: UUID) -> None:
    """Stop a player's tokens, streams and apps at once, and put them out of tournaments.

    Other games run on, with the stand-in.
    """
    player = _subject(actor, player_id)
    _set_active(player, active=False)
    # Tokens are only stopped, since a guest has nothing else to come back with.
    access.end_sessions_and_links(player=player)
    apps = list(ServiceApp.objects.filter(registration__user=player).values_list("id", flat=True))
    _cancel_searches(Q(player=player) | Q(player__app__in=apps))
    wakeups.publish(*map(wakeups.access_topic, (player.id, *apps)))
    AuditEntry.objects.create(actor=actor, action="suspend", player_id=player.id, reason=reason)
    # After the commit, since entering a tournament locks the tournament first and then the player.
    transaction.on_commit(partial(after_suspension.call_all, player))


@transaction.atomic
def reinstate(*, actor: Player, reason: str, player_id: UUID) -> None:
    _set_active(_subject(actor, player_id), active=True)
    AuditEntry.objects.create(actor=actor, action="reinstate", player_id=player_id, reason=reason)


@transaction.atomic
def revoke_tokens(*, actor: Player, reason: str, player_id: UUID) -> None:
    access.end_all(player=_subject(actor, player_id))
    AuditEntry.objects.create(
        actor=actor, action="revoke_tokens", player_id=player_id, reason=reason
    )


@transaction.atomic
def recover(*, actor: Player | None, reason: str, player_id: UUID) -> str:
    """Return the owner's one-time link, which is kept nowhere. The command line has no actor."""
    link = recovery.recover(player=_subject(actor, player_id))
    _cancel_searches(Q(player=player_id))
    AuditEntry.objects.create(actor=actor, action="recover", player_id=player_id, reason=reason)
    return link


def _cancel_searches(whose: Q) -> None:
    waiting = Ticket.objects.filter(whose, status=Ticket.Status.WAITING)
    waiting.update(status=Ticket.Status.CANCELLED)


@transaction.atomic
def reset_name(*, actor: Player, reason: str, player_id: UUID) -> None:
    """Reset a name. The audit entry is permanent, so it holds neither the old name nor the new."""
    naming.reset(player=_subject(actor, player_id))
    AuditEntry.objects.create(actor=actor, action="reset_name", player_id=player_id, reason=reason)


def _subject(actor: Player | None, player_id: UUID) -> Player:
    found = Player.objects.lock(player_id)
    if not found or found[0].kind in (Kind.BOT, Kind.DELETED):
        raise Problem(
            "not_found", in_english("This works only on a person, a guest or an app's player.")
        )
    player = found[0]
    if actor is None:
        return player
    if player == actor:
        raise Problem("forbidden", in_english("That is your own account. Ask another operator."))
    if player.is_staff and not actor.is_superuser:
        raise Problem("forbidden", in_english("Only a superuser can do that to an operator."))
    # Locking an opponent out would be a way to act on one's own game.
    if live_seats(actor).filter(game__seats__player=player).exists():
        raise Problem(
            "forbidden", in_english("You are in a game with this player. Ask another operator.")
        )
    return player


def _set_active(player: Player, *, active: bool) -> None:
    if player.is_active == active:
        raise Problem(
            "forbidden", in_english(f"This player is {'not' if active else 'already'} suspended.")
        )
    player.is_active = active
    player.save(update_fields=["is_active"])


@transaction.atomic
def hide_message(*, actor: Player, reason: str, message_id: UUID) -> None:
    message = _message(actor, message_id)
    if not Message.objects.filter(id=message_id, hidden=False).update(hidden=True):
        raise Problem("forbidden", in_english("That message is hidden already."))
    _close_reports(message)
    _audit_talk(actor, reason, message, "hide_message")
    announce_talk_changed(message.game_id)


def announce_talk_changed(game_id: UUID) -> None:
    """Tell a table's players that a message was hidden or erased, so that their screens drop it."""
    change(game_id, Table.notify_players)


@transaction.atomic
def dismiss_reports(*, actor: Player, reason: str, message_id: UUID) -> None:
    message = _message(actor, message_id)
    if not _close_reports(message):
        raise Problem("forbidden", in_english("No report on that message is open."))
    _audit_talk(actor, reason, message, "dismiss_report")


@transaction.atomic
def dismiss_report(*, actor: Player, reason: str, report_id: int) -> None:
    """Dismiss a report, along with the others on its message unless that has been erased."""
    still_open = Report.objects.filter(id=report_id, handled_at=None)
    report = still_open.select_for_update().first()
    if report is None:
        raise Problem("not_found", in_english("That report is no longer open."))
    if report.message_id:
        dismiss_reports(actor=actor, reason=reason, message_id=report.message_id)
        return
    _require_no_seat(actor, report.game_id)
    still_open.update(handled_at=timekeeping.now())
    AuditEntry.objects.create(
        actor=actor,
        action="dismiss_report",
        game_id=report.game_id,
        detail=f"Report {report.id}",
        reason=reason,
    )


def _message(actor: Player, message_id: UUID) -> Message:
    message = Message.objects.filter(id=message_id).first()
    if message is None:
        raise Problem("not_found", in_english("That message has been erased."))
    _require_no_seat(actor, message.game_id)
    return message


def _require_no_seat(actor: Player, game_id: UUID | None) -> None:
    if Seat.objects.filter(game=game_id, player=actor).exists():
        raise Problem("forbidden", in_english("You sit in this game. Ask another operator."))


def _close_reports(message: Message) -> int:
    return message.reports.filter(handled_at=None).update(handled_at=timekeeping.now())


def _audit_talk(actor: Player, reason: str, message: Message, action: str) -> None:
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
    """Send a delivery now, if it has failed or is waiting for its next attempt."""
    rehearse_retry(delivery_id)
    _audit_delivery(actor, reason, _make_due(delivery_id), "retry_delivery")
    outbox.hurry()


@transaction.atomic
def dismiss_delivery(*, actor: Player, reason: str, delivery_id: UUID) -> None:
    """Take a failed delivery out of the queue. It keeps the result of its last attempt."""
    row = Delivery.objects.filter(id=delivery_id)
    if not row.filter(status=Delivery.Status.FAILED).update(status=Delivery.Status.DROPPED):
        raise Problem("not_found", in_english("Only a delivery that has failed can be dismissed."))
    _audit_delivery(actor, reason, row.get(), "dismiss_delivery")


def _audit_delivery(actor: Player, reason: str, delivery: Delivery, action: str) -> None:
    AuditEntry.objects.create(
        actor=actor,
        action=action,
        player_id=delivery.player_id,
        detail=f"{delivery.channel} {delivery.kind} {delivery.id}",
        reason=reason,
    )


@transaction.atomic
def rehearse_retry(delivery_id: UUID) -> None:
    """Refuse a retry that the channel would only drop. Nothing is sent, and nothing is saved."""
    delivery = _make_due(delivery_id)
    CHANNELS[delivery.channel].prepare([delivery])
    delivery.refresh_from_db()
    if delivery.status == Delivery.Status.DROPPED:
        raise Problem(
            "forbidden",
            in_english(f"{delivery.result_sentence}, so a retry would only be dropped."),
        )
    transaction.set_rollback(True)


def _make_due(delivery_id: UUID) -> Delivery:
    now, row = timekeeping.now(), Delivery.objects.filter(id=delivery_id)
    # The player before their mail, which is the order in which the courier locks them.
    Player.objects.lock(*row.values_list("player", flat=True))
    waiting = Q(due_at__gt=now, lease=Delivery.Lease.NONE, attempts__gt=0)
    retryable = row.filter(Q(status=Delivery.Status.FAILED) | waiting)
    if not retryable.update(status=Delivery.Status.PENDING, due_at=now):
        raise Problem(
            "not_found", in_english("That delivery is on its way, or is no longer failing.")
        )
    delivery = row.get()
    # It would be dropped unsent otherwise. If it fails again, so does the webhook.
    Webhook.objects.filter(deliveries=delivery).update(disabled_at=None, disabled_reason="")
    return delivery
