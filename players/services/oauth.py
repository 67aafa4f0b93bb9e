"""The OAuth 2 exchanges, run by django-oauth-toolkit's server on the parameters that we support.

A refusal is raised as oauthlib's OAuth2Error.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import urlencode

from django.db import transaction
from oauth2_provider.models import AccessToken, Application, DeviceGrant, Grant, RefreshToken
from oauth2_provider.oauth2_validators import OAuth2Validator
from oauth2_provider.settings import oauth2_settings
from oauthlib.common import Request
from oauthlib.oauth2.rfc6749 import errors

from liarsdice_server import limits
from liarsdice_server.http.scopes import SCOPES
from liarsdice_server.news import wakeups
from players.models import AppSignIn, Player
from players.services import client_credentials, devices, service_apps
from players.services.tokens import (
    SERVICE_PREFIX,
    digest_of,
    end_push,
    end_webhooks_of_departed_apps,
)

GRANT_TYPES = (
    "authorization_code",
    "refresh_token",
    client_credentials.GRANT_TYPE,
    devices.GRANT_TYPE,
)
CHALLENGE = re.compile(r"[A-Za-z0-9_-]{43}")
VERIFIER = re.compile(r"[A-Za-z0-9._~-]{43,128}")
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


class Validator(OAuth2Validator):
    def get_default_redirect_uri(
        self, client_id: str, request: Any, *args: Any, **kwargs: Any
    ) -> Any:
        """Allow a service app to have no redirect URI, which the library takes for a bug."""
        return request.client.default_redirect_uri if request.client.redirect_uris else None

    def validate_grant_type(
        self, client_id: str, grant_type: str, client: Any, request: Any, *args: Any, **kwargs: Any
    ) -> Any:
        """Let every app sign a device in. The library gives each app a single kind of grant."""
        return grant_type == devices.GRANT_TYPE or super().validate_grant_type(  # type: ignore[no-untyped-call]
            client_id, grant_type, client, request, *args, **kwargs
        )

    def get_original_scopes(
        self, refresh_token: str, request: Any, *args: Any, **kwargs: Any
    ) -> Any:
        """Return the scopes first granted, even if an earlier refresh asked for fewer."""
        token = request.refresh_token_instance
        return _sign_in_of(token, scopes=token.access_token.scope).scopes


def _sign_in_of(token: RefreshToken, *, scopes: str, code_digest: str = "") -> AppSignIn:
    assert token.token_family is not None
    facts = {"player_id": token.user_id, "scopes": scopes, "code_digest": code_digest}
    return AppSignIn.objects.get_or_create(token_family=token.token_family, defaults=facts)[0]


@cache
def _server() -> Any:
    return oauth2_settings.OAUTH2_SERVER_CLASS(Validator(), **oauth2_settings.server_kwargs)


@dataclass(frozen=True, slots=True)
class ConsentRequest:
    """A sound request for a player's consent."""

    app: Application
    scopes: list[str]
    redirect_uri: str
    query: str


def read_consent_request(given: Mapping[str, str]) -> ConsentRequest:
    """Check an app's request. The `redirect_uri` of a FatalClientError must not be trusted."""
    query = f"?{urlencode(given)}"
    try:
        # The code grant alone, so that no response type can reach another.
        scopes, found = (
            _server().response_types["code"].validate_authorization_request(_request(query))
        )
    except ValueError:
        raise errors.InvalidRedirectURIError() from None
    request = found["request"]
    if request.code_challenge_method != "S256" or not CHALLENGE.fullmatch(request.code_challenge):
        advice = "Send code_challenge_method=S256, and a code_challenge in unpadded base64url."
        raise errors.InvalidRequestError(advice, request=request)
    return ConsentRequest(
        request.client, [s for s in SCOPES if s in scopes], request.redirect_uri, query
    )


def _request(query: str) -> Any:
    request: Any = Request(query)
    request.scopes = request.scope.split() if request.scope else None
    return request


@transaction.atomic
def consent(*, player: Player, ask: ConsentRequest) -> str:
    """Return the address to send the player to, which carries a code for the app."""
    limits.spend(("app_token", f"{player.id}:{ask.app.client_id}"))
    Player.objects.lock_signed_in(player)
    _lock_apps(id=ask.app.id)
    headers, _, _ = _server().create_authorization_response(
        ask.query, scopes=ask.scopes, credentials={"user": player}
    )
    return str(headers["Location"])


def exchange(given: Mapping[str, str]) -> tuple[int, dict[str, Any]]:
    """Return the status and body that answer a code, a refresh token or an app's secret."""
    if given.get("grant_type") not in GRANT_TYPES:
        raise errors.UnsupportedGrantTypeError(f"Set grant_type to {' or '.join(GRANT_TYPES)}.")
    if given["grant_type"] == client_credentials.GRANT_TYPE:
        return client_credentials.exchange(given)
    # In every other exchange an app is a public client.
    given = {name: value for name, value in given.items() if name != "client_secret"}
    if given["grant_type"] == devices.GRANT_TYPE:
        # Outside any transaction, so that a poll which is refused is still counted.
        return _sign_device_in(devices.allowed_grant(given))
    return _exchange_code_or_token(given)


@transaction.atomic
def _sign_device_in(grant: DeviceGrant) -> tuple[int, dict[str, Any]]:
    """Spend a grant. The library reads it again under the locks, so it is spent only once."""
    assert grant.user_id is not None
    [player] = Player.objects.lock(grant.user_id)
    _lock_apps(client_id=grant.client_id)
    if not player.is_active:
        raise errors.InvalidGrantError("This account is suspended.")
    limits.spend(("app_token", f"{player.id}:{grant.client_id}"))
    sent = {
        "grant_type": devices.GRANT_TYPE,
        "client_id": grant.client_id,
        "device_code": grant.device_code,
    }
    _, text, status = _server().create_token_response("/", "POST", urlencode(sent), FORM)
    body = json.loads(text)
    if status == 200:
        grant.delete()
        token = RefreshToken.objects.get(token_checksum=digest_of(body["refresh_token"]))
        _sign_in_of(token, scopes=body["scope"])
    return status, body


@transaction.atomic
def _exchange_code_or_token(given: Mapping[str, str]) -> tuple[int, dict[str, Any]]:
    held: Any
    if given["grant_type"] == "refresh_token":
        held = RefreshToken.objects.filter(token_checksum=digest_of(given.get("refresh_token", "")))
    elif VERIFIER.fullmatch(given.get("code_verifier", "")):
        held = Grant.objects.filter(code=given.get("code", ""))
    else:
        raise errors.InvalidRequestError("Send a code_verifier of 43 to 128 URL-safe characters.")
    player = _lock_holder(held)
    if player and not player.is_active:
        raise errors.InvalidGrantError("This account is suspended.")
    _, text, status = _server().create_token_response("/", "POST", urlencode(given), FORM)
    body = json.loads(text)
    if player and status == 200:
        limits.spend(("app_token", f"{player.id}:{given['client_id']}"))
    elif player:
        # A refresh token that came twice has just ended its sign-in.
        end_webhooks_of_departed_apps(player.webhooks.all())
    if given["grant_type"] == "authorization_code":
        code_digest = digest_of(given.get("code", ""))
        if status == 200:
            token = RefreshToken.objects.get(token_checksum=digest_of(body["refresh_token"]))
            _sign_in_of(token, scopes=body["scope"], code_digest=code_digest)
        else:
            _end_sign_in_from(code_digest)
    return status, body


def _end_sign_in_from(code_digest: str) -> None:
    """End the sign-in of a code that came twice, as either use may be a thief's (RFC 6749)."""
    for sign_in in AppSignIn.objects.filter(code_digest=code_digest):
        _lock_holder(RefreshToken.objects.filter(token_family=sign_in.token_family))
        RefreshToken.revoke_family(sign_in.token_family)
        end_webhooks_of_departed_apps(sign_in.player.webhooks.all())


@transaction.atomic
def revoke(given: Mapping[str, str]) -> tuple[int, dict[str, Any]]:
    """Revoke both tokens of a pair. An unknown token is not an error, as RFC 7009 asks."""
    if given.get("token", "").startswith(SERVICE_PREFIX):
        service_apps.revoke_token(given["token"])
        return 200, {}
    digest = digest_of(given.get("token", ""))
    holder = _lock_holder(AccessToken.objects.filter(token_checksum=digest)) or _lock_holder(
        RefreshToken.objects.filter(token_checksum=digest)
    )
    _, body, status = _server().create_revocation_response("/", "POST", urlencode(given), FORM)
    if holder:
        end_push(holder.id)
        end_webhooks_of_departed_apps(holder.webhooks.all())
    return status, json.loads(body or "{}")


def _lock_holder(held: Any) -> Player | None:
    """The library checks a token before it locks anything. Without this lock, one token could be
    spent twice, and a refresh could outlive a revocation that ran at the same moment."""
    for player in Player.objects.lock(*held.values_list("user_id", flat=True)):
        _lock_apps(id__in=held.values("application_id"))
        wakeups.publish(wakeups.access_topic(player.id))
        return player
    return None


def _lock_apps(**which: object) -> None:
    """Lock the apps, so that none is deleted half way through an exchange."""
    list(Application.objects.filter(**which).select_for_update(no_key=True))
