"""What the server says about itself: privacy, terms, robots.txt and security.txt."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.services import idempotency, pruning
from languages.formats import duration
from languages.messages import Worded
from liarsdice_server import timekeeping
from liarsdice_server.models import Site
from players.pages.session import CookiePage

TEXT = "text/plain; charset=utf-8"
# A table's address is after a #, which no crawler sends, and its content comes from the API.
PRIVATE = ("/account/", "/admin", "/api/", "/oauth/", "/metrics")
# RFC 9116 asks for less than a year.
SECURITY_LASTS = timedelta(days=180)


def _lasting(span: timedelta) -> Worded:
    return duration(int(span.total_seconds()))


def _lifetimes() -> dict[str, Any]:
    spans = {
        "guests": pruning.GUESTS_KEPT_FOR,
        "notices": pruning.DELIVERIES_KEPT_FOR,
        "failures": pruning.FAILURES_KEPT_FOR,
        "searches": pruning.TICKETS_KEPT_FOR,
        "invitations": pruning.INVITATIONS_KEPT_FOR,
        "receipts": idempotency.KEPT_FOR,
        "addresses": timedelta(seconds=max(rate.seconds for rate in settings.RATES.values())),
        "talk": timedelta(days=settings.TALK_DAYS),
        "audit": timedelta(days=settings.AUDIT_DAYS),
    }
    return {name: _lasting(span) for name, span in spans.items() if span}


class Privacy(CookiePage):
    template = "web/privacy.html"

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show(kept=_lifetimes(), backups=settings.BACKUP_DIR and settings.BACKUP_KEEP)


class Terms(CookiePage):
    template = "web/terms.html"

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show()


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    rules = "".join(f"Disallow: {path}\n" for path in PRIVATE)
    return HttpResponse(f"User-agent: *\n{rules}", content_type=TEXT)


@require_safe
def security(request: HttpRequest) -> HttpResponse:
    """The file must name a contact, so without one there is none."""
    contact = Site.current().contact_uri
    if not contact:
        return HttpResponse("# This server has named no contact.\n", content_type=TEXT, status=404)
    expires = timekeeping.now() + SECURITY_LASTS
    lines = [f"Contact: {contact}", f"Expires: {expires:%Y-%m-%d}T00:00:00Z"]
    if settings.PUBLIC_URL.startswith("https://"):
        lines.append(f"Canonical: {settings.PUBLIC_URL}{request.path}")
    return HttpResponse("\n".join(lines) + "\n", content_type=TEXT)
