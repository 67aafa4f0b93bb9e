"""Signing in a device that has no browser, by a code that its player confirms (RFC 8628)."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from oauth2_provider.models import Application, DeviceGrant
from oauthlib.oauth2.rfc6749 import errors
from oauthlib.oauth2.rfc8628 import errors as waiting

from languages.messages import because
from liarsdice_server import limits, timekeeping
from liarsdice_server.http.scopes import READ, SCOPES
from liarsdice_server.problems import invalid
from players import names
from players.models import Player
from players.services import accounts, tokens

GRANT_TYPE = "urn:ietf:params:oauth:grant-type:device_code"
PAGE = "/account/device"
# Every server knows this app, and nobody owns it. Any program can claim to be it.
TERMINAL_ID = "00000000-0000-4000-8000-000000000001"
TERMINAL_NAME = "Liar's Dice terminal game"
LASTS = timedelta(minutes=15)
INTERVAL_SECONDS = 5
# With no vowels, a code spells no word, and has no O or I to take for a digit.
LETTERS, CODE_LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 8
UNKNOWN_CODE = because(
    "unknown_device_code",
    "That code is wrong, used or out of date. Check it, or get a new one on your device.",
)


@dataclass(frozen=True, slots=True)
class DeviceRequest:
    """A device's request that awaits a player's answer."""

    app: Application
    scopes: list[str]
    user_code: str


def begin(given: Mapping[str, str], *, address: str, server: str) -> dict[str, Any]:
    """Return the code that the device shows, and the one that it polls with."""
    app = _app(given.get("client_id", ""))
    wanted = set(given.get("scope", READ).split()) or {READ}
    if not wanted.issubset(SCOPES):
        raise errors.InvalidScopeError(f"The scopes are {', '.join(SCOPES)}.")
    limits.spend(("device_code", address))
    device_code, user_code = tokens.new_secret(tokens.DEVICE_PREFIX), _free_user_code()
    grant = DeviceGrant.objects.create(
        client_id=app.client_id,
        device_code=tokens.digest_of(device_code),
        user_code=user_code,
        scope=" ".join(scope for scope in SCOPES if scope in wanted),
        interval=INTERVAL_SECONDS,
        expires=timekeeping.now() + LASTS,
    )
    # The first poll may come at once.
    DeviceGrant.objects.filter(id=grant.id).update(last_checked=timekeeping.now() - LASTS)
    return {
        "device_code": device_code,
        "user_code": user_code,
        "verification_uri": f"{server}{PAGE}",
        "verification_uri_complete": f"{server}{PAGE}?user_code={user_code}",
        "expires_in": int(LASTS.total_seconds()),
        "interval": INTERVAL_SECONDS,
    }


def _app(client_id: str) -> Application:
    if client_id == TERMINAL_ID:
        facts = {
            "name": TERMINAL_NAME,
            "client_secret": "",
            "hash_client_secret": False,
            "client_type": Application.CLIENT_PUBLIC,
            "authorization_grant_type": Application.GRANT_DEVICE_CODE,
        }
        Application.objects.get_or_create(client_id=TERMINAL_ID, defaults=facts)
    app: Application | None = Application.objects.filter(client_id=client_id).first()
    if app is None:
        raise errors.InvalidClientError()
    return app


def _free_user_code() -> str:
    while True:
        code = _as_shown("".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH)))
        if not DeviceGrant.objects.filter(user_code=code).exists():
            return code


def _as_shown(typed: str) -> str:
    """Write a code as the device shows it, whatever its case, width, spaces and dashes."""
    plain = "".join(filter(str.isalnum, names.tidy(typed).upper()))
    return f"{plain[: CODE_LENGTH // 2]}-{plain[CODE_LENGTH // 2 :]}"


def _unanswered(user_code: str) -> QuerySet[DeviceGrant]:
    return DeviceGrant.objects.filter(
        user_code=user_code,
        status=DeviceGrant.AUTHORIZATION_PENDING,
        expires__gt=timekeeping.now(),
    )


def find(*, player: Player, typed: str, address: str) -> DeviceRequest:
    """Find the request that a code names. A guess is counted first, and given back if right."""
    charges = ("wrong_device_code", player.id), ("wrong_device_code", address)
    limits.spend(*charges)
    grant = _unanswered(_as_shown(typed)).first()
    app = Application.objects.filter(client_id=grant.client_id).first() if grant else None
    if grant is None or app is None:
        raise invalid({"user_code": [UNKNOWN_CODE]})
    limits.refund(*charges)
    return DeviceRequest(app, grant.scope.split(), grant.user_code)


@transaction.atomic
def answer(*, player: Player, ask: DeviceRequest, allow: bool) -> None:
    """Record the player's answer. Only the first answer to a code counts."""
    accounts.require_not_suspended(Player.objects.lock_signed_in(player))
    status = DeviceGrant.AUTHORIZED if allow else DeviceGrant.DENIED
    if not _unanswered(ask.user_code).update(status=status, user=player if allow else None):
        raise invalid({"user_code": [UNKNOWN_CODE]})


def allowed_grant(given: Mapping[str, str]) -> DeviceGrant:
    """Return the grant that a device polls for, or raise the reason that it gets no token yet."""
    if not (given.get("device_code") and given.get("client_id")):
        raise errors.InvalidRequestError("Send the device_code and the client_id.")
    rows = DeviceGrant.objects.filter(
        device_code=tokens.digest_of(given["device_code"]), client_id=given["client_id"]
    )
    grant, now = rows.first(), timekeeping.now()
    if grant is None:
        raise errors.InvalidGrantError("The device_code is wrong, spent or revoked. Start again.")
    if grant.status == DeviceGrant.DENIED:
        raise waiting.AccessDenied("The player said no.")
    if grant.expires <= now or grant.status == DeviceGrant.EXPIRED:
        raise waiting.ExpiredTokenError("The code has expired. Get another at /oauth/device.")
    if grant.status == DeviceGrant.AUTHORIZED:
        return grant
    # A second's grace, since the poll before may have been held up on its way.
    if now - grant.last_checked < timedelta(seconds=grant.interval - 1):
        interval = grant.interval + INTERVAL_SECONDS
        rows.update(last_checked=now, interval=interval)
        raise waiting.SlowDownError(f"Wait {interval} seconds between polls.")
    rows.update(last_checked=now)
    raise waiting.AuthorizationPendingError("The player has not answered yet.")
