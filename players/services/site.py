"""What administrators say of their server: its name, contact, notice and pages."""

from datetime import datetime
from typing import Any

from django.db import transaction

from liarsdice_server.models import Site
from players.models import AuditEntry, Player


def describe(*, actor: Player, reason: str, name: str, contact: str) -> None:
    _change(actor, reason, "describe_site", name=name, contact=contact)


def post_notice(*, actor: Player, reason: str, notice: str, notice_ends_at: datetime) -> None:
    _change(actor, reason, "post_notice", notice=notice, notice_ends_at=notice_ends_at)


def end_notice(*, actor: Player, reason: str) -> None:
    _change(actor, reason, "end_notice", notice="", notice_ends_at=None)


def write_privacy(*, actor: Player, reason: str, privacy: str, shipped_privacy: bool) -> None:
    _change(actor, reason, "write_privacy", privacy=privacy, shipped_privacy=shipped_privacy)


def write_terms(*, actor: Player, reason: str, terms: str) -> None:
    _change(actor, reason, "write_terms", terms=terms)


@transaction.atomic
def _change(actor: Player, reason: str, action: str, **fields: Any) -> None:
    Site.objects.update_or_create(id=1, defaults=fields)
    AuditEntry.objects.create(actor=actor, action=action, reason=reason)
