"""The exchange in which a service app trades its secret for a token (RFC 6749 4.4)."""

from collections.abc import Mapping
from hmac import compare_digest
from typing import Any
from uuid import UUID

from django.db import transaction
from oauthlib.oauth2.rfc6749 import errors

from liarsdice_server.http.scopes import APP, PLAY, READ, WEBHOOKS
from players.services import service_apps
from players.services.tokens import digest_of

GRANT_TYPE = "client_credentials"
GRANTED = (APP, PLAY)
WRONG = "Send the client_id and the current client_secret of an app registered as a service."


@transaction.atomic
def exchange(given: Mapping[str, str]) -> tuple[int, dict[str, Any]]:
    try:
        app = service_apps.lock(UUID(given.get("client_id", "")))
    except ValueError:
        app = None
    if app is None and not given.get("client_secret"):
        raise errors.UnsupportedGrantTypeError(f"Only a service app has this grant. {WRONG}")
    digest = digest_of(given.get("client_secret", ""))
    if app is None or not compare_digest(app.secret_digest, digest):
        raise errors.InvalidClientError(WRONG)
    if app.approved_at is None:
        advice = f"This app is not approved. Ask the operator for: liarsdice approve_app {app.id}"
        raise errors.UnauthorizedClientError(advice)
    if not service_apps.owner_of(app).is_active:
        raise errors.UnauthorizedClientError("This app's owner is suspended.")
    if set(given.get("scope", "").split()) - {*GRANTED, READ, WEBHOOKS}:
        raise errors.InvalidScopeError(f"Leave scope out. An app gets: {' '.join(GRANTED)}.")
    return 200, {
        "access_token": service_apps.issue_token(app),
        "token_type": "Bearer",
        "expires_in": int(service_apps.TOKEN_LASTS.total_seconds()),
        "scope": " ".join(GRANTED),
    }
