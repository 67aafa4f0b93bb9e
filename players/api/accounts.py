"""Registering, and the caller's own account."""

from typing import TYPE_CHECKING, Annotated, TypedDict

from pydantic import Field, create_model
from rest_framework.request import Request
from rest_framework.response import Response

from languages.messages import because
from liarsdice_server.http.addresses import client_address
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import Text
from liarsdice_server.http.inputs import KEEPS_NULL, Input
from liarsdice_server.http.paging import Page
from liarsdice_server.http.scopes import ACCOUNT, READ
from liarsdice_server.problems import Problem, invalid
from notices.kinds import SWITCHES
from players import selectors
from players.api.fields import (
    EmailOrBlank,
    InvitationOrBlank,
    NewPassword,
    NewUsername,
    NewUsernameOrBlank,
    Password,
)
from players.api.languages import LanguageCode
from players.api.time_fields import QuietHoursChoice, TimeZone
from players.authentication import caller, credential
from players.models import Kind, Player
from players.selectors import Account, PlayerCard
from players.services import accounts, tokens


class Registration(Input):
    username: NewUsername
    password: NewPassword
    email: EmailOrBlank = ""
    invitation: InvitationOrBlank = ""


class NewGuest(Input):
    username: NewUsernameOrBlank = ""


if TYPE_CHECKING:
    MailChange = Input
    PushChange = Input
else:
    _SWITCH_FIELDS = dict.fromkeys(SWITCHES, (bool | None, None))
    MailChange = create_model("MailChange", __base__=Input, **_SWITCH_FIELDS)
    PushChange = create_model("PushChange", __base__=Input, **_SWITCH_FIELDS)


class AccountChange(Input):
    username: NewUsername | None = None
    email: Annotated[EmailOrBlank | None, KEEPS_NULL] = Field(None, description="Null removes it.")
    mail: MailChange = Field(MailChange(), description="Those left out stay as they are.")
    push: PushChange = Field(PushChange(), description="Those left out stay as they are.")
    language: Annotated[LanguageCode | None, KEEPS_NULL] = Field(
        None, description="For mail, push and requests that name none. Null clears your choice."
    )
    time_zone: TimeZone | None = Field(None, max_length=100, description="An IANA name.")
    quiet_hours: Annotated[QuietHoursChoice | None, KEEPS_NULL] = Field(
        None, description="Up to 10 hours, in your zone. Null for none."
    )
    automated: bool | None = Field(
        None, description="True declares that a program plays this account, for good."
    )
    current_password: Password | None = Field(
        None,
        description="Needed to change `email`, `username` or `automated`, except with a personal"
        " token of every scope. An address set without it can reset no password for a week.",
    )


class PasswordChange(Input):
    password: NewPassword
    current_password: Password | None = Field(None, description="Needed unless you are a guest.")
    username: NewUsername | None = None
    invitation: InvitationOrBlank = ""


class Welcome(TypedDict):
    player: PlayerCard
    token: str


def _welcome(player: Player) -> Response:
    _, secret = tokens.issue(player=player)
    return Response(Welcome(player=selectors.card(player), token=secret), status=201)


def prove_ownership(
    request: Request, password: str | None, field: str = "current_password"
) -> None:
    """Require the current password. A guest has none, and so needs a token with every scope."""
    player, address = caller(request), client_address(request)
    if player.kind == Kind.GUEST and not credential(request).owns_account:
        raise Problem(
            "insufficient_scope",
            because("guest_needs_full_token", "A guest needs a token with every scope for this."),
        )
    accounts.confirm_password(player=player, given=password, field=field, address=address)


def _locale(change: AccountChange) -> dict[str, object]:
    locale: dict[str, object] = {"time_zone": change.time_zone} if change.time_zone else {}
    if "language" in change.model_fields_set:
        locale["language"] = change.language
    if "quiet_hours" in change.model_fields_set:
        hours = change.quiet_hours
        locale["quiet_from"] = hours.start if hours else None
        locale["quiet_to"] = hours.end if hours else None
    return locale


class Lookup(Input):
    username: Text = Field(max_length=200, description="A whole name, in any letter case.")


class Players(Endpoint):
    tag = "Players"

    @Operation("findPlayer", "Look a player up", Page[PlayerCard], READ, public=True)
    def get(self, request: Request, query: Lookup) -> Response:
        found = Player.objects.named(query.username)
        return Response({"results": [selectors.card(found)] if found else [], "next": None})

    @Operation(
        "register",
        "Register a player",
        Welcome,
        ACCOUNT,
        status=201,
        public=True,
        example={"username": "ann", "password": "a long secret phrase"},
        errors=("username_taken", "forbidden"),
    )
    def post(self, request: Request, body: Registration) -> Response:
        player = accounts.register(
            username=body.username,
            password=body.password,
            email=body.email,
            invitation=body.invitation,
            address=client_address(request),
        )
        return _welcome(player)


class Guests(Endpoint):
    tag = "Players"

    @Operation(
        "registerGuest",
        "Play at once, with no password",
        Welcome,
        ACCOUNT,
        status=201,
        public=True,
        example={"username": "cy"},
        errors=("username_taken", "forbidden"),
    )
    def post(self, request: Request, body: NewGuest) -> Response:
        """The token is a guest's only key. POST /me/password keeps the account for good."""
        guest = accounts.register_guest(username=body.username, address=client_address(request))
        return _welcome(guest)


class Me(Endpoint):
    tag = "Account"

    @Operation("getAccount", "Your profile and settings", Account, READ)
    def get(self, request: Request) -> Response:
        return Response(selectors.account(caller(request)))

    @Operation(
        "updateAccount",
        "Change your settings",
        Account,
        ACCOUNT,
        example={"email": "ann@example.com", "mail": {"turns": False}},
        errors=("forbidden", "username_taken", "quota_reached"),
    )
    def patch(self, request: Request, body: AccountChange) -> Response:
        """A `username` can be changed once in 30 days, and the old one is never given out again."""
        player, username, password = caller(request), body.username, body.current_password
        email = (body.email or "") if "email" in body.model_fields_set else None
        # Whoever sets the address can reset the password, and so gain every scope. Whoever sets
        # the name can keep its owner from signing in. And nobody can undo `automated`.
        sensitive = email not in (None, player.email) or username not in (None, player.username)
        sensitive |= bool(body.automated) and not player.automated
        if sensitive and (password is not None or not credential(request).owns_account):
            prove_ownership(request, password)
        player = accounts.update(
            player=player,
            email=email,
            preferences=body.mail.given(),
            username=username,
            gave_password=sensitive and password is not None,
            locale=_locale(body),
            push=body.push.given(),
            automated=body.automated,
        )
        return Response(selectors.account(player))


class MyPassword(Endpoint):
    tag = "Account"

    @Operation(
        "setPassword",
        "Set your password, and revoke your other tokens",
        Account,
        ACCOUNT,
        example={"password": "another long phrase", "current_password": "a long secret phrase"},
        errors=("forbidden", "username_taken", "quota_reached"),
    )
    def post(self, request: Request, body: PasswordChange) -> Response:
        """A guest becomes a person by this, and may choose a `username` at the same time."""
        player = caller(request)
        prove_ownership(request, body.current_password)
        if body.username not in (None, player.username) and player.kind != Kind.GUEST:
            advice = because(
                "rename_elsewhere", "Only a guest can choose a name here. Use PATCH /api/v1/me."
            )
            raise invalid({"username": [advice]})
        accounts.set_name_and_password(
            player=player,
            username=body.username,
            password=body.password,
            keep_token=credential(request).id,
            invitation=body.invitation,
        )
        return Response(selectors.account(player))
