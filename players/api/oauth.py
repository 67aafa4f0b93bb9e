"""The OAuth routes that programs call. Errors take RFC 6749's form, as OAuth clients expect."""

import base64
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import unquote_plus

from django.http import HttpRequest, JsonResponse
from django.utils.decorators import method_decorator
from django.views import View
from django.views.decorators.csrf import csrf_exempt
from oauthlib.oauth2.rfc6749.errors import InvalidRequestError, OAuth2Error

from languages.catalogue import ENGLISH
from languages.current import speaking
from liarsdice_server import limits
from liarsdice_server.http.addresses import base_url, client_address
from liarsdice_server.http.parsing import read_body
from liarsdice_server.http.scopes import SCOPES
from liarsdice_server.problems import Problem
from players.services import devices, oauth

SECRET_METHODS = ("client_secret_basic", "client_secret_post")
# For the refusals that the library leaves unexplained.
ADVICE = {
    "invalid_client": "Send the client_id of a registered app, and no client secret.",
    "invalid_grant": "The code or token is wrong, spent, expired or revoked, or the code_verifier"
    " does not match. Have the player sign in again.",
    "invalid_scope": "Ask only for scopes that the token already has.",
}


@method_decorator(csrf_exempt, name="dispatch")
class Exchange(View):
    parameters: tuple[str, ...]

    def run(self, given: Mapping[str, str]) -> tuple[int, dict[str, Any]]:
        raise NotImplementedError

    def post(self, request: HttpRequest) -> JsonResponse:
        headers = {"Cache-Control": "no-store", "Pragma": "no-cache"}
        try:
            limits.spend(("address", client_address(request)))
            status, body = self.run(self._read(request))
        except OAuth2Error as error:
            status, body = error.status_code, dict(error.twotuples)
        except Problem as problem:
            status = problem.status
            body = {"error": "invalid_request", "error_description": _in_english(problem)}
            if problem.retry_after is not None:
                body["error"] = "temporarily_unavailable"
                headers["Retry-After"] = str(problem.retry_after)
        if advice := ADVICE.get(body.get("error", "")):
            body.setdefault("error_description", advice)
        if status == 401 and _basic_credentials(request):
            headers["WWW-Authenticate"] = 'Basic realm="oauth"'
        return JsonResponse(body, status=status, headers=headers)

    def _read(self, request: HttpRequest) -> dict[str, str]:
        sent = {**_basic_credentials(request), **read_body(request)}
        given = {name: sent[name] for name in self.parameters if sent.get(name) not in (None, "")}
        for name, value in given.items():
            if not isinstance(value, str) or (
                name == "client_id" and not value.strip().isprintable()
            ):
                raise InvalidRequestError(f"Send {name} once, as text.")
        return {name: value.strip() for name, value in given.items()}


def _in_english(problem: Problem) -> str:
    """An `error_description` is for developers, and may hold only ASCII (RFC 6749 5.2)."""
    with speaking(ENGLISH):
        return problem.detail


def _basic_credentials(request: HttpRequest) -> dict[str, str]:
    """Some OAuth libraries put the client id in the header even when there is no secret.

    Both parts are form-encoded before they are joined (RFC 6749 2.3.1).
    """
    scheme, _, encoded = request.headers.get("Authorization", "").partition(" ")
    with suppress(ValueError):
        user, _, secret = map(unquote_plus, base64.b64decode(encoded).decode().partition(":"))
        if scheme.lower() == "basic" and user.isprintable():
            return {"client_id": user, "client_secret": secret}
    return {}


class TokenExchange(Exchange):
    parameters = (
        "client_id",
        "client_secret",
        "grant_type",
        "code",
        "code_verifier",
        "device_code",
        "redirect_uri",
        "refresh_token",
        "scope",
    )

    def run(self, given: Mapping[str, str]) -> tuple[int, dict[str, Any]]:
        return oauth.exchange(given)


class DeviceAuthorization(Exchange):
    parameters = ("client_id", "scope")

    def run(self, given: Mapping[str, str]) -> tuple[int, dict[str, Any]]:
        address, server = client_address(self.request), base_url(self.request)
        return 200, devices.begin(given, address=address, server=server)


class Revocation(Exchange):
    parameters = ("client_id", "token")

    def run(self, given: Mapping[str, str]) -> tuple[int, dict[str, Any]]:
        return oauth.revoke(given)


class Metadata(View):
    """RFC 8414."""

    def get(self, request: HttpRequest) -> JsonResponse:
        issuer = base_url(request)
        return JsonResponse(
            {
                "issuer": issuer,
                "authorization_endpoint": f"{issuer}/oauth/authorize",
                "token_endpoint": f"{issuer}/oauth/token",
                "device_authorization_endpoint": f"{issuer}/oauth/device",
                "revocation_endpoint": f"{issuer}/oauth/revoke",
                "service_documentation": f"{issuer}/docs",
                "scopes_supported": list(SCOPES),
                "response_types_supported": ["code"],
                "response_modes_supported": ["query"],
                "grant_types_supported": oauth.GRANT_TYPES,
                "code_challenge_methods_supported": ["S256"],
                "token_endpoint_auth_methods_supported": ["none", *SECRET_METHODS],
                "revocation_endpoint_auth_methods_supported": ["none"],
                "authorization_response_iss_parameter_supported": True,
            }
        )
