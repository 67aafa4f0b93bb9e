"""The base of every API view.

Each method has an `@Operation`, and may take parameters named `body` and `query`, each annotated
with an `Input` model. The access check, the parsing and the OpenAPI document all follow from these.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, TypeVar, cast, get_type_hints
from uuid import UUID

from rest_framework.request import Request
from rest_framework.views import APIView

from languages.messages import Message, because
from liarsdice_server import limits
from liarsdice_server.http.addresses import client_address
from liarsdice_server.http.inputs import Input
from liarsdice_server.http.parsing import read_body
from liarsdice_server.http.scopes import ACT_AS, APP, PLAY, READ, Credential
from liarsdice_server.http.waiting import RECHECK
from liarsdice_server.problems import Problem, invalid

Handler = TypeVar("Handler", bound=Callable[..., Any])

MAX_KEY_LENGTH = 255
APP_TOKEN_NEEDED = because(
    "app_token_needed",
    "Send a service app's token, from POST /oauth/token with grant_type=client_credentials.",
)


@dataclass(frozen=True, slots=True)
class Operation:
    id: str
    summary: str
    # The answer's shape, as a type; None for an empty answer.
    answer: Any
    scope: str
    status: int = 200
    # A second status with the same shape of answer, and what it means.
    other_status: tuple[int, str] | None = None
    # Works without a token.
    public: bool = False
    # Documents the body in place of its model, where that cannot say enough.
    body_shape: Any = None
    example: Mapping[str, Any] | None = None
    # Codes beyond those that any request can get.
    errors: tuple[str, ...] = ()
    # Takes an Idempotency-Key.
    keyed: bool = False
    # Answers 304 to a matching If-None-Match.
    conditional: bool = False
    # The shape of a 202, sent with Retry-After while the answer is being worked out.
    pending: Any = None
    media_type: str = "application/json"
    # Given the request and the path's parameters when the input is faulty. It may raise a 404 or a
    # 403, which is then the answer in place of the 400.
    admit: Callable[..., object] | None = None
    # These two are filled in from the handler's annotations.
    body: type[Input] | None = None
    query: type[Input] | None = None

    def __call__(self, handler: Handler) -> Handler:
        hints = get_type_hints(handler)
        operation = replace(self, body=hints.get("body"), query=hints.get("query"))

        @wraps(handler)
        def handle(view: "Endpoint", request: Request, **path: Any) -> Any:
            return handler(view, request, **path, **operation._read_input(request, path))

        handle.operation = operation  # type: ignore[attr-defined]
        return cast(Handler, handle)

    def _read_input(self, request: Request, path: Mapping[str, Any]) -> dict[str, Input]:
        given = {}
        try:
            if self.body:
                given["body"] = self.body.parse(read_body(request))
            if self.query:
                given["query"] = self.query.parse_query(request.query_params)
            if self.keyed and len(idempotency_header(request)) > MAX_KEY_LENGTH:
                raise invalid(
                    {
                        "Idempotency-Key": [
                            because(
                                "idempotency_key_too_long",
                                "Use at most {max} characters.",
                                max=MAX_KEY_LENGTH,
                            )
                        ]
                    }
                )
        except Problem:
            if self.admit:
                self.admit(request, **path)
            raise
        return given


def idempotency_header(request: Request) -> str:
    """Return the request's Idempotency-Key, without any quotes around it."""
    key: str = request.META.get("HTTP_IDEMPOTENCY_KEY", "").strip()
    return key[1:-1] if len(key) > 1 and key[0] == key[-1] == '"' else key


class Endpoint(APIView):
    tag: str

    def operation_for(self, method: str) -> Operation | None:
        return getattr(getattr(self, method.lower(), None), "operation", None)

    def perform_authentication(self, request: Request) -> None:
        # One trip to the limiter covers the address and the player; a bad token costs too.
        charges: list[limits.Charge] = [("address", client_address(request))]
        try:
            # All of a service app's players share its address, so the app is counted instead.
            if isinstance(request.auth, Credential) and request.auth.app_id:
                charges = [("app", request.auth.app_id)]
            if request.user is not None:
                charges.append(("player", request.user.pk))
        finally:
            if not request.META.get(RECHECK):
                limits.spend_roughly(*charges)

    def check_permissions(self, request: Request) -> None:
        operation = self.operation_for(request.method or "")
        if operation is None or operation.public:
            return
        if not isinstance(request.auth, Credential):
            if operation.scope == APP:
                raise Problem("not_authenticated", APP_TOKEN_NEEDED)
            raise Problem(
                "not_authenticated",
                because(
                    "token_needed",
                    "Send `Authorization: Bearer TOKEN`. POST /api/v1/players gives a new player a"
                    " token, and POST /api/v1/tokens signs one in.",
                ),
            )
        if request.user is None and operation.scope in (READ, PLAY):
            raise invalid(
                {
                    ACT_AS: [
                        because(
                            "act_as_needed",
                            "Send this header, with the id of one of your app's players.",
                        )
                    ]
                }
            )
        if not request.auth.allows(operation.scope):
            advice = _scope_advice(request.auth, operation.scope)
            raise Problem("insufficient_scope", advice, scope=operation.scope)


def _scope_advice(credential: Credential, scope: str) -> Message:
    if scope == APP:
        if not credential.app_id:
            return APP_TOKEN_NEEDED
        return because("act_as_not_wanted", "Leave Act-As out of this request.")
    if credential.app_id:
        return because(
            "scope_not_for_apps",
            "This needs the {scope} scope, and a service app can only play for its players.",
            scope=scope,
        )
    return because("scope_needed", "Use a token with the {scope} scope.", scope=scope)


class IdConverter:
    """Matches any path segment, so that a malformed id is judged like an unknown one."""

    regex = "[^/]+"

    def to_python(self, value: str) -> UUID:
        try:
            return UUID(value.strip())
        except ValueError:
            return UUID(int=0)

    def to_url(self, value: object) -> str:
        return str(value)
