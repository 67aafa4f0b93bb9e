"""Deletes rows that have served their purpose. No game, nor any part of its record, is one."""

import logging
import time
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import PROTECT, Exists, OuterRef, QuerySet
from oauth2_provider.models import Application, RefreshToken

from games.models import Game, Invitation, Message, Receipt, Removal, Report, Ticket
from games.services import idempotency
from liarsdice_server import timekeeping
from liarsdice_server.hooks import Hook
from notices.models import Delivery
from players.models import AuditCutoff, AuditEntry, Kind, Player, Token

TICKETS_KEPT_FOR = timedelta(days=7)
DELIVERIES_KEPT_FOR = timedelta(days=7)
FAILURES_KEPT_FOR = timedelta(days=30)
INVITATIONS_KEPT_FOR = timedelta(days=30)
GUESTS_KEPT_FOR = timedelta(days=90)

BATCH = 500
# Of each kind in one run. What is left waits for the next.
MOST_BATCHES = 100
# SQLite has one writer, so moves need a gap between batches.
PAUSE_SECONDS = 0.05

# Given the time, an app above this one returns its own old rows, by kind.
outlived_elsewhere: Hook[[datetime], dict[str, QuerySet[Any]]] = Hook()

log = logging.getLogger("liarsdice.pruning")


def prune() -> dict[str, int]:
    """Delete old rows, and return how many went of each kind that lost any."""
    now = timekeeping.now()
    outlived = _outlived(now) | _past_retention(now)
    for theirs in outlived_elsewhere.call_all(now):
        outlived |= theirs
    pruned = {kind: count for kind, rows in outlived.items() if (count := _delete(rows))}
    if pruned:
        log.info("pruned", extra={"fields": pruned})
    return pruned


def _outlived(now: datetime) -> dict[str, QuerySet[Any]]:
    settled = (Delivery.Status.DELIVERED, Delivery.Status.DROPPED)
    long_over = Game.objects.filter(id=OuterRef("game"), ended_at__lt=now - INVITATIONS_KEPT_FOR)
    return {
        "receipts": Receipt.objects.filter(created_at__lt=now - idempotency.KEPT_FOR),
        "tickets": Ticket.objects.filter(expires_at__lt=now - TICKETS_KEPT_FOR).exclude(
            status=Ticket.Status.WAITING
        ),
        "deliveries": Delivery.objects.filter(
            status__in=settled, created_at__lt=now - DELIVERIES_KEPT_FOR
        ),
        "failed_deliveries": Delivery.objects.filter(
            status=Delivery.Status.FAILED, created_at__lt=now - FAILURES_KEPT_FOR
        ),
        "invitations": Invitation.objects.filter(Exists(long_over)),
        "removals": Removal.objects.filter(Exists(long_over)),
        "sessions": Session.objects.filter(expire_date__lt=now),
        "guests": _unused_guests(now - GUESTS_KEPT_FOR),
    }


def _past_retention(now: datetime) -> dict[str, QuerySet[Any]]:
    """Return the rows that are kept for good unless the operator has set a limit."""
    rows: dict[str, QuerySet[Any]] = {}
    if days := settings.TALK_DAYS:
        rows["messages"] = Message.objects.filter(created_at__lt=now - timedelta(days))
    if days := settings.AUDIT_DAYS:
        cutoff = now - timedelta(days)
        rows["audit_entries"] = AuditEntry.objects.filter(at__lt=cutoff)
        if rows["audit_entries"].exists():
            # It only moves forward, so that it cannot fall behind another worker's deletion.
            AuditCutoff.objects.get_or_create(id=1, defaults={"at": cutoff})
            AuditCutoff.objects.filter(at__lt=cutoff).update(at=cutoff)
    return rows


def _unused_guests(since: datetime) -> QuerySet[Player]:
    guest = OuterRef("pk")
    traces = (
        # Seats, and whatever else in any app must outlive its player.
        *(
            link.field.model._base_manager.filter(**{link.field.name: guest})
            for link in Player._meta.related_objects
            if link.on_delete is PROTECT
        ),
        Token.objects.filter(player=guest, last_used_at__gte=since),
        Message.objects.filter(player=guest),
        Report.objects.filter(reporter=guest),
        Application.objects.filter(user=guest),
        RefreshToken.objects.filter(user=guest),
    )
    return Player.objects.filter(
        *(~Exists(trace) for trace in traces), kind=Kind.GUEST, is_staff=False, created_at__lt=since
    )


def _delete(rows: QuerySet[Any]) -> int:
    deleted = 0
    for _ in range(MOST_BATCHES):
        found = list(rows.values_list("pk", flat=True)[:BATCH])
        if not found:
            break
        with transaction.atomic():
            # Judged again under a lock, since a guest may have come back meanwhile.
            held = rows.filter(pk__in=found).select_for_update(skip_locked=True)
            batch = rows.model._base_manager.filter(pk__in=list(held.values_list("pk", flat=True)))
            deleted += batch.delete()[1].get(rows.model._meta.label, 0)
        if len(found) < BATCH:
            break
        time.sleep(PAUSE_SECONDS)
    return deleted
