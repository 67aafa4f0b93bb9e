"""What push services ask of a sender, and why one may not be taking a browser's pushes."""

import re
from email.utils import parseaddr
from urllib.parse import urlsplit

from django.conf import settings

from languages.messages import Message, because
from notices.models import Delivery, PushSubscription

# Mozilla's service wants some contact, and takes any.
PLACEHOLDER_CONTACT = "mailto:liarsdice@localhost"
DOMAIN_IN_CONTACT = re.compile(
    r"(https://|mailto:.+@)(?P<domain>([a-z0-9-]+\.)+[a-z][a-z0-9-]+)($|[:/?#])"
)
# Endings that are reserved, or in common use on private networks.
PRIVATE_ENDINGS = (
    *(".localhost", ".localdomain", ".local", ".internal", ".arpa", ".lan", ".home", ".corp"),
    *(".invalid", ".test", ".example", ".onion"),
)
NO_CONTACT = because(
    "push_needs_contact",
    "Apple takes pushes only from a server that gives a contact, and this one has none. "
    "Whoever runs it can set LIARSDICE_CONTACT.",
)


def contact() -> str | None:
    """Return the operator's address for VAPID's `sub`, if any setting has a public one."""
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    candidates = (
        settings.CONTACT if "://" in settings.CONTACT else f"mailto:{settings.CONTACT}",
        f"https://{urlsplit(settings.PUBLIC_URL).hostname or ''}",
        f"mailto:{sender}",
        *(f"https://{host.lstrip('.')}" for host in settings.ALLOWED_HOSTS),
    )
    return next(filter(_has_public_domain, candidates), None)


def _has_public_domain(address: str) -> bool:
    found = DOMAIN_IN_CONTACT.match(address.lower())
    return found is not None and not found["domain"].endswith(PRIVATE_ENDINGS)


def is_apple(browser: PushSubscription) -> bool:
    return (urlsplit(browser.endpoint).hostname or "").endswith(".push.apple.com")


def trouble(browser: PushSubscription) -> Message | None:
    """Return why pushes are not reaching this browser, for its player to read."""
    if is_apple(browser) and contact() is None:
        return NO_CONTACT
    failed = Delivery.objects.filter(
        player=browser.player_id,
        subscription_id=browser.id,
        status=Delivery.Status.FAILED,
        attempted_at__gt=browser.last_delivered_at or browser.created_at,
    )
    last = failed.order_by("attempted_at").last()
    if last is None:
        return None
    return because(
        "push_failed",
        "The last push failed ({result}). Whoever runs the server can look into it.",
        result=last.result_sentence,
    )
