"""The OAuth apps that a player has registered, and those that they have authorized."""

from typing import Annotated, Self, cast
from uuid import UUID

from django.db import transaction
from pydantic import BeforeValidator, Field, model_validator
from rest_framework.request import Request
from rest_framework.response import Response

from languages.messages import because
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import WITHOUT_REPEATS, Line, checked_by, read_text
from liarsdice_server.http.inputs import FieldErrors, Input, Nothing
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import ACCOUNT
from liarsdice_server.problems import Problem
from players import app_cards, redirects
from players.app_cards import AppCard, AuthorizedApp, NewAppCard
from players.authentication import caller, credential
from players.models import Kind, Player
from players.services import apps, service_apps

MOST_REDIRECTS = 10

RedirectUri = Annotated[
    str, Field(max_length=500), BeforeValidator(read_text), checked_by(redirects.validate)
]


def _split_at_spaces(value: object) -> object:
    return value.split() if isinstance(value, str) else value


class NewApp(Input):
    name: Line = Field(max_length=60, description="Players see it when asked for their consent.")
    redirect_uris: Annotated[
        list[RedirectUri], BeforeValidator(_split_at_spaces), WITHOUT_REPEATS
    ] = Field(
        [],
        description="Each is https, http on a loopback address, or like `com.example.dice:/back`."
        " At least one, except for a service app.",
        json_schema_extra={"maxItems": MOST_REDIRECTS},
    )
    service: bool = Field(
        False, description="It gets a secret, and once approved can bring its own players."
    )

    @model_validator(mode="after")
    def _count_redirects(self) -> Self:
        if not (self.service or self.redirect_uris):
            raise FieldErrors(
                {
                    "redirect_uris": because(
                        "redirect_uri_needed", "Give at least one, unless this is a service app."
                    )
                }
            )
        if len(self.redirect_uris) > MOST_REDIRECTS:
            fault = because(
                "too_many_redirect_uris",
                "Ensure this field has no more than {most} elements.",
                most=MOST_REDIRECTS,
            )
            raise FieldErrors({"redirect_uris": fault})
        return self


@transaction.atomic
def register(player: Player, wanted: NewApp) -> NewAppCard:
    app = apps.register(player=player, name=wanted.name, redirect_uris=wanted.redirect_uris)
    if not wanted.service:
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
        example={"name": "Pocket Dice", "redirect_uris": ["https://dice.example.com/back"]},
        errors=("quota_reached", "forbidden"),
    )
    def post(self, request: Request, body: NewApp) -> Response:
        player = caller(request)
        if player.kind == Kind.GUEST:
            raise Problem(
                "forbidden",
                because(
                    "guest_cannot_own_app", "A guest cannot own an app. POST /me/password first."
                ),
            )
        return Response(register(player, body), 201)

    @Operation("listApps", "Apps that you have registered", Page[AppCard], ACCOUNT)
    def get(self, request: Request, query: PageQuery) -> Response:
        rows = app_cards.registered_by(caller(request))
        return Response(page(request, query, rows, app_cards.app_card))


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
        errors=("forbidden",),
    )
    def post(self, request: Request, app_id: UUID, body: Nothing) -> Response:
        """Its players, their games and its webhooks stay as they are."""
        # The secret can play, and outlasts the token that asked for it.
        if not credential(request).owns_account:
            raise Problem(
                "forbidden",
                because("needs_personal_token", "This needs a personal token with every scope."),
            )
        app, secret = service_apps.rotate_secret(player=caller(request), app_id=app_id)
        return Response(NewAppCard(**app_cards.app_card(app), client_secret=secret))


class MyApps(Endpoint):
    tag = "Apps"

    @Operation(
        "listAuthorizedApps",
        "Apps that may act for you",
        Page[AuthorizedApp],
        ACCOUNT,
    )
    def get(self, request: Request, query: PageQuery) -> Response:
        rows = app_cards.authorized_by(caller(request))
        return Response(page(request, query, rows, app_cards.authorized_app))


class MyApp(Endpoint):
    tag = "Apps"

    @Operation("revokeApp", "Take an app's access away", None, ACCOUNT, status=204)
    def delete(self, request: Request, app_id: UUID) -> Response:
        apps.withdraw_consent(player=caller(request), app_id=app_id)
        return Response(status=204)
