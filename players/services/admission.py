"""Who may have an account: anyone, those with an invitation link, or nobody new."""

import hashlib
import re
import secrets
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet

from languages.messages import because, in_english
from liarsdice_server import timekeeping
from liarsdice_server.network import own_address
from liarsdice_server.problems import Problem
from players import links, names
from players.contact import whom_to_ask
from players.models import AuditEntry, Player, SignUpLink

CODE = re.compile(r"(?:invitation=|^\W*)([0-9a-f]{32})\b")
CLOSED = because("registration_closed", "This server takes no new players. Ask {operator}.")
NEEDED = because(
    "invitation_needed", "This server is by invitation. Ask {operator} for an invitation link."
)
DEAD = because(
    "dead_invitation",
    "This invitation link is incomplete, used up, withdrawn or out of date."
    " Ask {operator} for a new one.",
)


def is_open() -> bool:
    return settings.REGISTRATION == "open"


def takes_guests() -> bool:
    return settings.GUESTS and is_open()


def code_in(invitation: str) -> str:
    """Return the code, given it or its whole link. If there is none, return an empty string."""
    found = CODE.search(names.tidy(invitation).lower())
    return found[1] if found else ""


def refusal(invitation: str = "") -> Problem | None:
    """Return why this would get no account now. Only `admit` has the last word."""
    if is_open():
        return None
    if settings.REGISTRATION == "closed" or not invitation:
        why = CLOSED if settings.REGISTRATION == "closed" else NEEDED
        return Problem("forbidden", why(operator=whom_to_ask()))
    return None if _usable(invitation).exists() else _dead()


def require(invitation: str = "") -> None:
    if problem := refusal(invitation):
        raise problem


def admit(invitation: str) -> None:
    """Count one use, or refuse. Call it in the transaction that makes the account."""
    require(invitation)
    if not is_open() and not _usable(invitation).update(uses=F("uses") + 1):
        raise _dead()


def _usable(invitation: str) -> QuerySet[SignUpLink]:
    return SignUpLink.objects.filter(
        digest=_digest(code_in(invitation)),
        revoked_at=None,
        expires_at__gt=timekeeping.now(),
        uses__lt=F("max_uses"),
    )


def _dead() -> Problem:
    return Problem("forbidden", DEAD(operator=whom_to_ask()))


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()


def audit_detail(link_id: UUID) -> str:
    return f"Link {link_id}"


@transaction.atomic
def make_link(*, actor: Player, reason: str, label: str, max_uses: int, days: int) -> str:
    """Return a new invitation link, which is kept nowhere."""
    code = secrets.token_hex(16)
    link = SignUpLink.objects.create(
        digest=_digest(code),
        label=label,
        max_uses=max_uses,
        expires_at=timekeeping.now() + timedelta(days=days),
    )
    detail = audit_detail(link.id)
    AuditEntry.objects.create(actor=actor, action="make_link", detail=detail, reason=reason)
    return f"{own_address.url()}/account/register?invitation={code}"


@transaction.atomic
def revoke_link(*, actor: Player, reason: str, signuplink_id: UUID) -> None:
    unrevoked = SignUpLink.objects.filter(id=signuplink_id, revoked_at=None)
    if not unrevoked.update(revoked_at=timekeeping.now()):
        raise Problem("forbidden", in_english("That link is revoked already."))
    detail = audit_detail(signuplink_id)
    AuditEntry.objects.create(actor=actor, action="revoke_link", detail=detail, reason=reason)


@transaction.atomic
def add_player(*, actor: Player | None, reason: str, username: str) -> str:
    """Make an account in any mode, and return the link at which its owner chooses a password."""
    player = Player.objects.create_user(username)
    AuditEntry.objects.create(actor=actor, action="add_player", player_id=player.id, reason=reason)
    return links.RECOVERY.url_for(player)
