"""Web Push: the server's key, and a player's subscribed browsers."""

from datetime import datetime
from functools import partial
from typing import Annotated, TypedDict, cast
from uuid import UUID

from pydantic import AfterValidator, Field
from rest_framework.request import Request
from rest_framework.response import Response

from languages.messages import because
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import Number, Text
from liarsdice_server.http.inputs import KEEPS_NULL, Input
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.problem_shapes import Reason
from liarsdice_server.http.scopes import ACCOUNT, READ
from notices import push_keys, push_services
from notices.models import PushSubscription
from players.api.webhooks import Url
from players.authentication import caller, credential
from players.services import push

EXAMPLE = {
    "endpoint": "https://push.example/send/dXJpOjEyMw",
    "expirationTime": None,
    "keys": {
        "p256dh": "BNTgYzHxsbz3PJpvpcWdmtDp-aWWuRfS2ou26OlIYK1V"
        "vOe09UhlFuGDOu001aBhHD4zCCi1Gd2Jr80DmpcuX2c",
        "auth": "EOhViY2kC3ncFayVBa1laQ",
    },
}


def _public_key(text: str) -> str:
    raw = push_keys.decode(text)
    if not push_keys.is_public_key(raw):
        raise ValueError(
            because(
                "not_a_push_key", "Must be a P-256 public key: a point of 65 bytes, in base64url."
            )
        )
    return push_keys.encode(raw)


def _secret(text: str) -> str:
    raw = push_keys.decode(text)
    if len(raw) != push_keys.SECRET_BYTES:
        raise ValueError(
            because("not_a_push_secret", "Must be a secret of 16 bytes, in base64url.")
        )
    return push_keys.encode(raw)


class BrowserKeys(Input):
    p256dh: Annotated[Text, AfterValidator(_public_key)]
    auth: Annotated[Text, AfterValidator(_secret)]


class BrowserSubscription(Input):
    endpoint: Url = Field(description="It must be https, and lead to a public address.")
    expirationTime: Annotated[Number | None, KEEPS_NULL] = Field(
        None, description="Unused: the push service says when it ends."
    )
    keys: BrowserKeys


class ServerKey(TypedDict):
    public_key: Annotated[str, "In base64url. Give it to the browser as `applicationServerKey`."]


class PushSubscriptionCard(TypedDict):
    id: UUID
    endpoint: str
    created_at: datetime
    last_delivered_at: datetime | None
    current: Annotated[bool, "It belongs to the sign-in that made this request."]
    problem: Annotated[str | None, "Why pushes are not reaching it, for a person to read."]
    problem_reason: Reason | None


def _card(request: Request, row: PushSubscription) -> PushSubscriptionCard:
    trouble = push_services.trouble(row)
    return PushSubscriptionCard(
        id=row.id,
        endpoint=row.endpoint,
        created_at=row.created_at,
        last_delivered_at=row.last_delivered_at,
        current=row.sign_in == credential(request).id,
        problem=str(trouble) if trouble else None,
        problem_reason=cast(Reason, trouble.as_data()) if trouble else None,
    )


class Key(Endpoint):
    tag = "Push"

    @Operation(
        "getPushKey", "The key that signs this server's pushes", ServerKey, READ, public=True
    )
    def get(self, request: Request) -> Response:
        return Response(ServerKey(public_key=push_keys.public_key()))


class Subscriptions(Endpoint):
    tag = "Push"

    @Operation(
        "addPushSubscription",
        "Subscribe a browser to push",
        PushSubscriptionCard,
        ACCOUNT,
        status=201,
        example=EXAMPLE,
        errors=("quota_reached",),
    )
    def post(self, request: Request, body: BrowserSubscription) -> Response:
        """Send `PushSubscription.toJSON()` as it is. The same endpoint again gives the same `id`.
        The subscription ends when the token that last sent it is revoked."""
        row = push.subscribe(
            player=caller(request),
            credential=credential(request),
            endpoint=body.endpoint,
            p256dh=body.keys.p256dh,
            auth=body.keys.auth,
        )
        return Response(_card(request, row), 201)

    @Operation(
        "listPushSubscriptions",
        "Your subscribed browsers",
        Page[PushSubscriptionCard],
        ACCOUNT,
    )
    def get(self, request: Request, query: PageQuery) -> Response:
        mine = PushSubscription.objects.filter(player=caller(request)).signed_in()
        rows = mine.order_by("-created_at", "id")
        return Response(page(request, query, rows, partial(_card, request)))


class OneSubscription(Endpoint):
    tag = "Push"

    @Operation("removePushSubscription", "Stop push to a browser", None, ACCOUNT, status=204)
    def delete(self, request: Request, subscription_id: UUID) -> Response:
        push.unsubscribe(player=caller(request), subscription_id=subscription_id)
        return Response(status=204)
