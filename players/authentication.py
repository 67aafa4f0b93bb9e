"""Finds the player behind a request's bearer token."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import CharField, F, Field, FilteredRelation, Q, UUIDField
from django.http import HttpRequest
from oauth2_provider.models import RefreshToken
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from languages import current
from languages.messages import because
from liarsdice_server import timekeeping
from liarsdice_server.db.prepared import Columns, Prepared, Row, Slot
from liarsdice_server.http.language import asked_for
from liarsdice_server.http.scopes import ACT_AS, APP, PLAY, Credential
from liarsdice_server.problems import Problem, invalid
from players import external_ids
from players.contact import whom_to_ask
from players.models import Player, ServiceToken, Token
from players.services import accounts, stream_tickets, tokens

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


def _service_token_by(column: str, member_column: str, field: Field[Any, Any]) -> Prepared:
    return Prepared(
        lambda: ServiceToken.objects.filter(**{column: Slot("value", field)}).annotate(
            member=FilteredRelation(
                "app__members",
                condition=Q(**{f"app__members__{member_column}": Slot("member", field)}),
            )
        ),
        token=Columns(ServiceToken, only=["app", "expires_at"]),
        owner_active=lambda: F("app__registration__user__is_active"),
        player=Columns(Player, "member"),
    )


_SERVICE_BY_DIGEST = _service_token_by("digest", "external_id", CharField())
_SERVICE_BY_ID = _service_token_by("id", "id", UUIDField())
_APP_BY_DIGEST = _app_token_by("access_token__token_checksum", CharField())
_APP_BY_ID = _app_token_by("token_family", UUIDField())
_BY_DIGEST = _token_by("digest", CharField())
_BY_ID = _token_by("id", UUIDField())


# There is no player behind a service app that acts as nobody.
Identity = tuple[Player | None, Credential]


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> Identity | None:
        identity = self.identify(request)
        if identity and (player := identity[0]):
            prefer_language_of(player, request)
        return identity

    def identify(self, request: Request) -> Identity | None:
        words = request.META.get("HTTP_AUTHORIZATION", "").split()
        act_as = request.META.get("HTTP_ACT_AS", "").strip(" \t")
        if not words:
            if act_as:
                raise Problem(
                    "not_authenticated",
                    because("act_as_without_token", "Act-As needs a service app's token too."),
                )
            return None
        if len(words) != 2 or words[0].lower() != "bearer":
            raise Problem(
                "not_authenticated",
                because(
                    "malformed_authorization", "Write the header as `Authorization: Bearer TOKEN`."
                ),
            )
        secret = words[1].strip("\"'")
        digest = tokens.digest_of(secret)
        if secret.startswith(tokens.SERVICE_PREFIX):
            member = external_ids.from_header(act_as) if act_as else None
            rows = _SERVICE_BY_DIGEST.rows(value=digest, member=member)
            return _identify_service(rows, member)
        if secret.startswith(tokens.ACCESS_PREFIX):
            identity = _identify_app(_APP_BY_DIGEST.rows(value=digest))
        else:
            identity = _identify(_BY_DIGEST.rows(value=digest))
        if act_as:
            raise invalid(
                {
                    ACT_AS: [
                        because(
                            "act_as_needs_service_app",
                            "Only a service app's token can act as another player.",
                        )
                    ]
                }
            )
        return identity


class StreamAuthentication(BearerAuthentication):
    """Streams, and nothing else, also take a `?ticket=`."""

    def identify(self, request: Request) -> Identity | None:
        if ticket := request.query_params.get("ticket", "").strip():
            token_id, member_id = stream_tickets.read(ticket)
            if member_id:
                return _identify_service_by_id(token_id, member_id)
            if personal := _BY_ID.rows(value=token_id):
                return _identify(personal)
            return _identify_app(_APP_BY_ID.rows(value=token_id))
        return super().identify(request)


def prefer_language_of(player: Player, request: HttpRequest) -> None:
    """Answer in the player's chosen language, unless the request names one that we have."""
    if player.language and asked_for(request) is None:
        current.switch_to(player.language)


def watcher_behind(credential: Credential | None) -> Player | None:
    """Check again, for a client that has been waiting, that its token is still good."""
    if credential is None:
        return None
    if credential.app_id:
        return _identify_service_by_id(credential.id, credential.member_id)[0]
    if credential.delegated:
        return _identify_app(_APP_BY_ID.rows(value=credential.id))[0]
    return _identify(_BY_ID.rows(value=credential.id))[0]


def holder_of(credential: Credential) -> Player:
    """Check the token again as `watcher_behind` does, on a route that needs a player."""
    player = watcher_behind(credential)
    assert player is not None
    return player


def _identify_service_by_id(token_id: UUID, member_id: UUID | None) -> Identity:
    return _identify_service(_SERVICE_BY_ID.rows(value=token_id, member=member_id), member_id)


def _identify_service(rows: list[Row], member: str | UUID | None) -> Identity:
    row = _only(rows)
    token, player = row["token"], row["player"]
    if token.expires_at <= timekeeping.now():
        raise Problem(
            "not_authenticated",
            because(
                "service_token_expired", "This token has expired. Get another at /oauth/token."
            ),
        )
    if not row["owner_active"]:
        raise Problem(
            "suspended",
            because(
                "app_owner_suspended",
                "This app's owner is suspended. Ask {operator}.",
                operator=whom_to_ask(),
            ),
        )
    if player:
        accounts.require_not_suspended(player)
    elif member:
        advice = because(
            "unknown_external_id",
            "Your app has no player with that id. PUT {path} makes one.",
            path="/api/v1/app/players/{id}",
        )
        raise Problem("unknown_external_id", advice)
    return player, Credential(
        token.id,
        frozenset([PLAY if player else APP]),
        app_id=token.app_id,
        member_id=player.id if player else None,
        expires_at=token.expires_at,
    )


def _only(rows: list[Row]) -> Row:
    if not rows:
        raise Problem(
            "not_authenticated",
            because("unknown_token", "This token is unknown or revoked. Sign in again."),
        )
    return rows[0]


def _identify_app(rows: list[Row]) -> tuple[Player, Credential]:
    row = _only(rows)
    if row["expires"] <= timekeeping.now():
        raise Problem(
            "not_authenticated",
            because("access_token_expired", "This token has expired. Refresh it at /oauth/token."),
        )
    player = row["player"]
    accounts.require_not_suspended(player)
    return player, Credential(row["sign_in"], frozenset(row["scopes"].split()), delegated=True)


def _identify(rows: list[Row]) -> tuple[Player, Credential]:
    row = _only(rows)
    token, player = row["token"], row["player"]
    accounts.require_not_suspended(player)
    now = timekeeping.now()
    if token.last_used_at is None or now - token.last_used_at > LAST_USE_PRECISION:
        Token.objects.filter(id=token.id).update(last_used_at=now)
    return player, Credential(token.id, frozenset(token.scopes.split()))


def viewer(request: Request) -> Player | None:
    """Return the caller of a public route, if there is one."""
    return request.user if isinstance(request.user, Player) else None


def caller(request: Request) -> Player:
    """Return the caller of a route that needs a token."""
    assert isinstance(request.user, Player)
    return request.user


def credential(request: Request) -> Credential:
    assert isinstance(request.auth, Credential)
    return request.auth


def calling_app(request: Request) -> UUID:
    """Return the id of the calling service app, on a route of the `app` scope."""
    app_id = credential(request).app_id
    assert app_id is not None
    return app_id
