"""Confirming an address, and resetting a password through it."""

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from languages.messages import because
from liarsdice_server.http.addresses import client_address
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import Text, TextOrBlank
from liarsdice_server.http.inputs import Input, Nothing
from liarsdice_server.http.scopes import ACCOUNT
from liarsdice_server.problems import invalid
from players.api.fields import EmailOrBlank, NewPassword
from players.authentication import caller
from players.services import email, resets


class MailedToken(Input):
    token: Text = Field(
        max_length=2000, description="From the link in the mail, or that whole link."
    )


class ResetRequest(Input):
    username: TextOrBlank = Field("", max_length=254, description="Or give `email`.")
    email: EmailOrBlank = ""


class ResetCompletion(MailedToken):
    password: NewPassword


class MyConfirmation(Endpoint):
    tag = "Account"

    @Operation(
        "resendConfirmation",
        "Mail a new link to your unconfirmed address",
        None,
        ACCOUNT,
        status=202,
        errors=("forbidden",),
    )
    def post(self, request: Request, body: Nothing) -> Response:
        """A confirmed address is sent nothing. It is `forbidden` if the server sends no mail."""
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
        example={"token": "the token in the link"},
    )
    def post(self, request: Request, body: MailedToken) -> Response:
        email.confirm(token=body.token)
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
        example={"username": "ann"},
        errors=("forbidden",),
    )
    def post(self, request: Request, body: ResetRequest) -> Response:
        """202 does not say that a link was sent: none is before `email_resets_from`, or over the
        daily limit. It is `forbidden` if the server sends no mail, and says whom to ask."""
        if bool(body.username) == bool(body.email):
            raise invalid(
                {"username": [because("username_or_email", "Give either a username or an email.")]}
            )
        resets.request(name_or_email=body.username or body.email, address=client_address(request))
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
        example={"token": "the token in the link", "password": "another long phrase"},
        errors=("suspended",),
    )
    def post(self, request: Request, body: ResetCompletion) -> Response:
        resets.complete(token=body.token, password=body.password)
        return Response(status=204)
