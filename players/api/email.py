"""Confirming an address, and resetting a password through it."""

from rest_framework.request import Request
from rest_framework.response import Response

from liarsdice_server.http.addresses import client_address
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.fields import Nothing, Strict, Text, parse
from liarsdice_server.http.scopes import ACCOUNT
from liarsdice_server.problems import invalid
from players.api.fields import Email, NewPassword
from players.authentication import caller
from players.services import email, resets


class MailedToken(Strict):
    token = Text(max_length=2000, help_text="From the link in the mail, or that whole link.")


class ResetRequest(Strict):
    username = Text(required=False, allow_blank=True, max_length=254, help_text="Or give `email`.")
    email = Email(required=False, allow_blank=True)


class ResetCompletion(MailedToken):
    password = NewPassword()


class MyConfirmation(Endpoint):
    tag = "Account"

    @Operation(
        "resendConfirmation",
        "Mail a new link to your unconfirmed address",
        None,
        ACCOUNT,
        status=202,
        body=Nothing,
        errors=("forbidden",),
    )
    def post(self, request: Request) -> Response:
        """A confirmed address is sent nothing. It is `forbidden` if the server sends no mail."""
        parse(Nothing, request)
        email.request_confirmation(player=caller(request))
        return Response(status=202)


class Confirmations(Endpoint):
    tag = "Account"

    @Operation(
        "confirmEmail",
        "Confirm an address",
        None,
        ACCOUNT,
        status=204,
        public=True,
        body=MailedToken,
        example={"token": "the token in the link"},
    )
    def post(self, request: Request) -> Response:
        email.confirm(**parse(MailedToken, request))
        return Response(status=204)


class PasswordResets(Endpoint):
    tag = "Account"

    @Operation(
        "requestPasswordReset",
        "Mail a reset link, if the account has a confirmed address",
        None,
        ACCOUNT,
        status=202,
        public=True,
        body=ResetRequest,
        example={"username": "ann"},
        errors=("forbidden",),
    )
    def post(self, request: Request) -> Response:
        """202 does not say that a link was sent: none is before `email_resets_from`, or over the
        daily limit. It is `forbidden` if the server sends no mail, and says whom to ask."""
        given = [value for value in parse(ResetRequest, request).values() if value]
        if len(given) != 1:
            raise invalid({"username": ["Give either a username or an email."]})
        resets.request(name_or_email=given[0], address=client_address(request))
        return Response(status=202)


class PasswordResetCompletion(Endpoint):
    tag = "Account"

    @Operation(
        "completePasswordReset",
        "Set a new password with a reset link, and revoke every token",
        None,
        ACCOUNT,
        status=204,
        public=True,
        body=ResetCompletion,
        example={"token": "the token in the link", "password": "another long phrase"},
        errors=("suspended",),
    )
    def post(self, request: Request) -> Response:
        resets.complete(**parse(ResetCompletion, request))
        return Response(status=204)
