"""The OAuth apps that a player has registered, and those that they have authorized."""

from typing import Any, cast
from uuid import UUID

from django.db import transaction
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.fields import Line, Nothing, Strict, Text, parse, parse_query
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import ACCOUNT
from liarsdice_server.problems import Problem
from players import app_cards, redirects
from players.app_cards import AppCard, AuthorizedApp, NewAppCard
from players.authentication import caller, credential
from players.models import Kind, Player
from players.services import apps, service_apps


class RedirectUris(serializers.ListField):
    child = Text(max_length=500, validators=[redirects.validate])

    def to_internal_value(self, data: Any) -> list[str]:
        listed = data.split() if isinstance(data, str) else data
        return list(dict.fromkeys(super().to_internal_value(listed)))


class NewApp(Strict):
    name = Line(max_length=60, help_text="Players see it when asked for their consent.")
    redirect_uris = RedirectUris(
        default=list,
        max_length=10,
        help_text="Each is https, http on a loopback address, or like `com.example.dice:/back`."
        " At least one, except for a service app.",
    )
    service = serializers.BooleanField(
        default=False, help_text="It gets a secret, and once approved can bring its own players."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not (attrs["service"] or attrs["redirect_uris"]):
            fault = "Give at least one, unless this is a service app."
            raise serializers.ValidationError({"redirect_uris": [fault]})
        return attrs


@transaction.atomic
def register(player: Player, *, service: bool, **fields: Any) -> NewAppCard:
    app = apps.register(player=player, **fields)
    if not service:
        return cast(NewAppCard, app_cards.app_card(app))
    secret = service_apps.enrol(app)
    return NewAppCard(**app_cards.app_card(app), client_secret=secret)


class Apps(Endpoint):
    tag = "Apps"

    @Operation(
        "registerApp",
        "Register an OAuth app",
        NewAppCard,
        ACCOUNT,
        status=201,
        body=NewApp,
        example={"name": "Pocket Dice", "redirect_uris": ["https://dice.example.com/back"]},
        errors=("quota_reached", "forbidden"),
    )
    def post(self, request: Request) -> Response:
        player, fields = caller(request), parse(NewApp, request)
        if player.kind == Kind.GUEST:
            raise Problem("forbidden", "A guest cannot own an app. POST /me/password first.")
        return Response(register(player, **fields), 201)

    @Operation("listApps", "Apps that you have registered", Page[AppCard], ACCOUNT, query=PageQuery)
    def get(self, request: Request) -> Response:
        rows = app_cards.registered_by(caller(request))
        return Response(page(request, parse_query(PageQuery, request), rows, app_cards.app_card))


class OneApp(Endpoint):
    tag = "Apps"

    @Operation("deleteApp", "Delete your app, and all its tokens", None, ACCOUNT, status=204)
    def delete(self, request: Request, app_id: UUID) -> Response:
        """A service app's players resign their games and are erased."""
        apps.remove(player=caller(request), app_id=app_id)
        return Response(status=204)


class Secret(Endpoint):
    tag = "Apps"

    @Operation(
        "rotateAppSecret",
        "Replace a service app's secret, and end its tokens",
        NewAppCard,
        ACCOUNT,
        body=Nothing,
        errors=("forbidden",),
    )
    def post(self, request: Request, app_id: UUID) -> Response:
        """Its players, their games and its webhooks stay as they are."""
        parse(Nothing, request)
        # The secret can play, and outlasts the token that asked for it.
        if not credential(request).owns_account:
            raise Problem("forbidden", "This needs a personal token with every scope.")
        app, secret = service_apps.rotate_secret(player=caller(request), app_id=app_id)
        return Response(NewAppCard(**app_cards.app_card(app), client_secret=secret))


class MyApps(Endpoint):
    tag = "Apps"

    @Operation(
        "listAuthorizedApps",
        "Apps that may act for you",
        Page[AuthorizedApp],
        ACCOUNT,
        query=PageQuery,
    )
    def get(self, request: Request) -> Response:
        rows, query = app_cards.authorized_by(caller(request)), parse_query(PageQuery, request)
        return Response(page(request, query, rows, app_cards.authorized_app))


class MyApp(Endpoint):
    tag = "Apps"

    @Operation("revokeApp", "Take an app's access away", None, ACCOUNT, status=204)
    def delete(self, request: Request, app_id: UUID) -> Response:
        apps.withdraw_consent(player=caller(request), app_id=app_id)
        return Response(status=204)
