"""Registering, and the caller's own account."""

from typing import Any, TypedDict

from django.db import transaction
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from liarsdice_server.http.addresses import client_address
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.fields import Strict, Text, parse, parse_query
from liarsdice_server.http.paging import Page
from liarsdice_server.http.scopes import ACCOUNT, READ
from liarsdice_server.problems import Problem
from players import selectors
from players.api.fields import Email, NewPassword, NewUsername, Password
from players.api.time_fields import QuietHoursChoice, TimeZone
from players.authentication import caller, credential
from players.models import Kind, Player
from players.selectors import Account, PlayerCard
from players.services import accounts, guests, tokens


class Registration(Strict):
    username = NewUsername()
    password = NewPassword()
    email = Email(required=False, allow_blank=True)


class NewGuest(Strict):
    username = NewUsername(required=False, allow_blank=True)


class MailChange(Strict):
    turns = serializers.BooleanField(required=False)
    reminders = serializers.BooleanField(required=False)
    starts = serializers.BooleanField(required=False)
    results = serializers.BooleanField(required=False)
    invitations = serializers.BooleanField(required=False)
    rematches = serializers.BooleanField(required=False)
    matches = serializers.BooleanField(required=False)


class PushChange(MailChange):
    pass


class AccountChange(Strict):
    username = NewUsername(required=False)
    email = Email(required=False, allow_blank=True, allow_null=True, help_text="Null removes it.")
    mail = MailChange(required=False, help_text="Those left out stay as they are.")
    push = PushChange(required=False, help_text="Those left out stay as they are.")
    time_zone = TimeZone(required=False, max_length=100, help_text="An IANA name.")
    quiet_hours = QuietHoursChoice(
        required=False, allow_null=True, help_text="Up to 10 hours, in your zone. Null for none."
    )
    automated = serializers.BooleanField(
        required=False, help_text="True declares that a program plays this account, for good."
    )
    current_password = Password(
        required=False,
        help_text="Needed to change `email`, `username` or `automated`, except with a personal"
        " token of every scope. An address set without it can reset no password for a week.",
    )


class PasswordChange(Strict):
    password = NewPassword()
    current_password = Password(required=False, help_text="Needed unless you are a guest.")
    username = NewUsername(required=False)


class Welcome(TypedDict):
    player: PlayerCard
    token: str


def _welcome(player: Player) -> Response:
    _, secret = tokens.issue(player=player)
    return Response(Welcome(player=selectors.card(player), token=secret), status=201)


def _require_every_scope(request: Request) -> None:
    """A guest has no password to ask for, so a weaker token must not be able to claim one."""
    if not credential(request).owns_account:
        raise Problem("insufficient_scope", "A guest needs a token with every scope for this.")


def _times(changes: dict[str, Any]) -> dict[str, Any]:
    times = {"time_zone": changes["time_zone"]} if "time_zone" in changes else {}
    if "quiet_hours" in changes:
        times["quiet_from"], times["quiet_to"] = changes["quiet_hours"] or (None, None)
    return times


class Lookup(Strict):
    username = Text(max_length=200, help_text="A whole name, in any letter case.")


class Players(Endpoint):
    tag = "Players"

    @Operation("findPlayer", "Look a player up", Page[PlayerCard], READ, public=True, query=Lookup)
    def get(self, request: Request) -> Response:
        found = Player.objects.named(parse_query(Lookup, request)["username"])
        return Response({"results": [selectors.card(found)] if found else [], "next": None})

    @Operation(
        "register",
        "Register a player",
        Welcome,
        ACCOUNT,
        status=201,
        public=True,
        body=Registration,
        example={"username": "ann", "password": "a long secret phrase"},
        errors=("username_taken",),
    )
    def post(self, request: Request) -> Response:
        fields = parse(Registration, request)
        return _welcome(accounts.register(**fields, address=client_address(request)))


class Guests(Endpoint):
    tag = "Players"

    @Operation(
        "registerGuest",
        "Play at once, with no password",
        Welcome,
        ACCOUNT,
        status=201,
        public=True,
        body=NewGuest,
        example={"username": "cy"},
        errors=("username_taken", "forbidden"),
    )
    def post(self, request: Request) -> Response:
        """The token is a guest's only key. POST /me/password keeps the account for good."""
        fields = parse(NewGuest, request)
        return _welcome(guests.admit(**fields, address=client_address(request)))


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
        body=AccountChange,
        example={"email": "ann@example.com", "mail": {"turns": False}},
        errors=("forbidden", "username_taken", "quota_reached"),
    )
    def patch(self, request: Request) -> Response:
        """A `username` can be changed once in 30 days, and the old one is never given out again."""
        player, changes = caller(request), parse(AccountChange, request)
        email = (changes["email"] or "") if "email" in changes else None
        username, password = changes.get("username"), changes.get("current_password")
        # Whoever sets the address can reset the password, and so gain every scope. Whoever sets
        # the name can keep its owner from signing in. And nobody can undo `automated`.
        weighty = email not in (None, player.email) or username not in (None, player.username)
        weighty |= changes.get("automated", False) and not player.automated
        if weighty and (password is not None or not credential(request).owns_account):
            if player.kind == Kind.GUEST:
                _require_every_scope(request)
            accounts.confirm_password(
                player=player,
                given=password,
                field="current_password",
                address=client_address(request),
            )
        player = accounts.update(
            player=player,
            email=email,
            preferences=changes.get("mail", {}),
            username=username,
            gave_password=weighty and password is not None,
            times=_times(changes),
            push=changes.get("push"),
            automated=changes.get("automated"),
        )
        return Response(selectors.account(player))


class MyPassword(Endpoint):
    tag = "Account"

    @Operation(
        "setPassword",
        "Set your password, and revoke your other tokens",
        Account,
        ACCOUNT,
        body=PasswordChange,
        example={"password": "another long phrase", "current_password": "a long secret phrase"},
        errors=("forbidden", "username_taken", "quota_reached"),
    )
    def post(self, request: Request) -> Response:
        """A guest becomes a person by this, and may choose a `username` at the same time."""
        player, fields = caller(request), parse(PasswordChange, request)
        if player.kind == Kind.GUEST:
            _require_every_scope(request)
        accounts.confirm_password(
            player=player,
            given=fields.get("current_password"),
            field="current_password",
            address=client_address(request),
        )
        with transaction.atomic():
            if "username" in fields:
                guests.rename(player=player, username=fields["username"])
            accounts.set_password(
                player=player, password=fields["password"], keep_token=credential(request).id
            )
        return Response(selectors.account(player))
