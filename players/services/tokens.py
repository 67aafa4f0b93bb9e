"""Issuing and revoking tokens: personal ones, and those that apps hold."""

import hashlib
import secrets
from collections.abc import Iterable
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from oauth2_provider.models import AccessToken, DeviceGrant, Grant, RefreshToken, clear_expired

from liarsdice_server import timekeeping
from liarsdice_server.http.scopes import FULL
from liarsdice_server.news import wakeups
from notices.models import PushSubscription, Webhook
from players.models import AppSignIn, Player, ServiceToken, Token

PREFIX, ACCESS_PREFIX, REFRESH_PREFIX = "ldt_", "lda_", "ldr_"
SERVICE_PREFIX, SECRET_PREFIX, DEVICE_PREFIX = "lds_", "ldk_", "ldd_"


def new_secret(prefix: str) -> str:
    return prefix + secrets.token_urlsafe(32)


def digest_of(secret: str) -> str:
    """A fast hash is enough: a token is 256 random bits, so it cannot be guessed from one."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@transaction.atomic
def issue(*, player: Player, name: str = "", scopes: Iterable[str] = FULL) -> tuple[Token, str]:
    """Make a token, and return it with its secret, which is never seen again."""
    Player.objects.lock_signed_in(player)
    secret = new_secret(PREFIX)
    token = Token.objects.create(
        player=player, digest=digest_of(secret), name=name, scopes=" ".join(scopes)
    )
    return token, secret


def new_access_token(request: object) -> str:
    return new_secret(ACCESS_PREFIX)


def new_refresh_token(request: object) -> str:
    return new_secret(REFRESH_PREFIX)


def revoke(*, player_id: UUID, token_id: UUID) -> bool:
    """Revoke one personal token, and return whether the player had it."""
    if not Token.objects.filter(player=player_id, id=token_id).delete()[0]:
        return False
    end_push(player_id)
    wakeups.publish(wakeups.access_topic(player_id))
    return True


def revoke_all(*, player: Player, keep: UUID | None = None) -> None:
    """Revoke the player's tokens and nothing else. To shut out an intruder, use `end_all`."""
    tokens = player.tokens.all()
    (tokens.exclude(id=keep) if keep else tokens).delete()
    revoke_apps(player=player)


@transaction.atomic
def revoke_apps(*, player: Player, only: UUID | None = None) -> bool:
    """Revoke apps' access and say whether they had any. The lock keeps out a racing refresh."""
    Player.objects.lock(player.id)
    wakeups.publish(wakeups.access_topic(player.id))
    added = player.webhooks.exclude(app_id=None)
    (added.filter(app_id=only) if only else added).delete()
    which = {"application__client_id": str(only)} if only else {}
    held: list[QuerySet[Any]] = [
        kind.objects.filter(user=player, **which) for kind in (Grant, AccessToken, RefreshToken)
    ]
    allowed = DeviceGrant.objects.filter(user=player)
    held.append(allowed.filter(client_id=str(only)) if only else allowed)
    revoked = sum(rows.delete()[0] for rows in held)
    end_push(player.id)
    return revoked > 0


def end_push(player_id: UUID) -> None:
    """Forget the browsers that have just been signed out."""
    PushSubscription.objects.filter(player=player_id).signed_out().delete()


def end_webhooks_of_departed_apps(among: QuerySet[Webhook]) -> None:
    """Delete the webhooks of apps with no sign-in left, which the player can no longer see."""
    added = among.exclude(app_id=None)
    live = RefreshToken.objects.filter(user__in=added.values("player"), revoked=None)
    # Read before the sign-ins, so that a new sign-in's webhook is never judged without it.
    hooks = list(added.values_list("id", "player", "app_id"))
    signed_in = set(live.values_list("user", "application__client_id"))
    departed = [id for id, player_id, app_id in hooks if (player_id, str(app_id)) not in signed_in]
    Webhook.objects.filter(id__in=departed).delete()


def forget_expired() -> None:
    """Delete expired codes, tokens and sessions, and the webhooks and pushes that needed them."""
    clear_expired()
    # Not at once, so that a device that still polls is told that its code has expired.
    DeviceGrant.objects.filter(expires__lt=timekeeping.now() - timedelta(minutes=5)).delete()
    ServiceToken.objects.filter(expires_at__lt=timekeeping.now()).delete()
    refreshable = RefreshToken.objects.filter(token_family=OuterRef("token_family"))
    AppSignIn.objects.filter(~Exists(refreshable)).delete()
    PushSubscription.objects.signed_out().delete()
    end_webhooks_of_departed_apps(Webhook.objects.all())
    SessionStore.clear_expired()
