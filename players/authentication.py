"""Finds the player behind a request's bearer token."""

from datetime import timedelta
from typing import Any

from django.db.models import CharField, F, Field, UUIDField
from django.utils import timezone
from oauth2_provider.models import RefreshToken
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from liarsdice_server.db.prepared import Columns, Prepared, Row, Slot
from liarsdice_server.http.scopes import Credential
from liarsdice_server.problems import Problem
from players.models import Player, Token
from players.services import accounts, tickets, tokens

# Writing the time of last use on every request would double the writes of a move.
LAST_USE_PRECISION = timedelta(hours=1)


def _token_by(column: str, field: Field[Any, Any]) -> Prepared:
    return Prepared(
        lambda: Token.objects.filter(**{column: Slot("value", field)}),
        token=Columns(Token, only=["scopes", "last_used_at"]),
        player=Columns(Player, "player"),
    )


def _app_token_by(column: str, field: Field[Any, Any]) -> Prepared:
    return Prepared(
        lambda: RefreshToken.objects.filter(
            revoked=None, access_token__isnull=False, **{column: Slot("value", field)}
        ),
        sign_in=lambda: F("token_family"),
        scopes=lambda: F("access_token__scope"),
        expires=lambda: F("access_token__expires"),
        player=Columns(Player, "user"),
    )


_APP_BY_DIGEST = _app_token_by("access_token__token_checksum", CharField())
_APP_BY_ID = _app_token_by("token_family", UUIDField())
_BY_DIGEST = _token_by("digest", CharField())
_BY_ID = _token_by("id", UUIDField())


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Credential] | None:
        words = request.META.get("HTTP_AUTHORIZATION", "").split()
        if not words:
            return None
        if len(words) != 2 or words[0].lower() != "bearer":
            raise Problem("not_authenticated", "Write the header as `Authorization: Bearer TOKEN`.")
        secret = words[1].strip("\"'")
        if secret.startswith(tokens.ACCESS_PREFIX):
            return _identify_app(_APP_BY_DIGEST.rows(value=tokens.digest_of(secret)))
        return _identify(_BY_DIGEST.rows(value=tokens.digest_of(secret)))


class StreamAuthentication(BearerAuthentication):
    """Streams, and nothing else, also take a `?ticket=`."""

    def authenticate(self, request: Request) -> tuple[Player, Credential] | None:
        if ticket := request.query_params.get("ticket", "").strip():
            token_id = tickets.token_id_of(ticket)
            if personal := _BY_ID.rows(value=token_id):
                return _identify(personal)
            return _identify_app(_APP_BY_ID.rows(value=token_id))
        return super().authenticate(request)


def holder_of(credential: Credential) -> Player:
    """Check again, for a client that has been waiting, that its token is still good."""
    if credential.delegated:
        return _identify_app(_APP_BY_ID.rows(value=credential.id))[0]
    return _identify(_BY_ID.rows(value=credential.id))[0]


def _only(rows: list[Row]) -> Row:
    if not rows:
        raise Problem("not_authenticated", "This token is unknown or revoked. Sign in again.")
    return rows[0]


def _identify_app(rows: list[Row]) -> tuple[Player, Credential]:
    row = _only(rows)
    if row["expires"] <= timezone.now():
        raise Problem("not_authenticated", "This token has expired. Refresh it at /oauth/token.")
    player = row["player"]
    accounts.require_in_good_standing(player)
    return player, Credential(row["sign_in"], frozenset(row["scopes"].split()), delegated=True)


def _identify(rows: list[Row]) -> tuple[Player, Credential]:
    row = _only(rows)
    token, player = row["token"], row["player"]
    accounts.require_in_good_standing(player)
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at > LAST_USE_PRECISION:
        Token.objects.filter(id=token.id).update(last_used_at=now)
    return player, Credential(token.id, frozenset(token.scopes.split()))


def viewer(request: Request) -> Player | None:
    """The caller of a public route, if there is one."""
    return request.user if isinstance(request.user, Player) else None


def caller(request: Request) -> Player:
    """The caller of a route that needs a token."""
    assert isinstance(request.user, Player)
    return request.user


def credential(request: Request) -> Credential:
    assert isinstance(request.auth, Credential)
    return request.auth
