"""Issuing and revoking personal tokens."""

import hashlib
import secrets
from collections.abc import Iterable
from uuid import UUID

from liarsdice_server import wakeups
from liarsdice_server.http.scopes import SCOPES
from liarsdice_server.problems import Problem
from players.models import Player, Token

PREFIX = "ldt_"


def digest_of(secret: str) -> str:
    """A fast hash is enough: a token is 256 random bits, so it cannot be guessed from one."""
    return hashlib.sha256(secret.encode()).hexdigest()


def issue(*, player: Player, name: str = "", scopes: Iterable[str] = SCOPES) -> tuple[Token, str]:
    """A new token, and its secret, which is never seen again."""
    secret = PREFIX + secrets.token_urlsafe(32)
    token = Token.objects.create(
        player=player, digest=digest_of(secret), name=name, scopes=" ".join(scopes)
    )
    return token, secret


def revoke(*, player: Player, token_id: UUID) -> None:
    if not player.tokens.filter(id=token_id).delete()[0]:
        raise Problem("not_found", "You have no such token. GET /api/v1/tokens lists yours.")
    wakeups.publish(wakeups.access_topic(player.id))


def revoke_all(*, player: Player, keep: UUID | None = None) -> None:
    tokens = player.tokens.all()
    (tokens.exclude(id=keep) if keep else tokens).delete()
    wakeups.publish(wakeups.access_topic(player.id))
