"""Web Push: the server's key, and a player's subscribed browsers."""

from datetime import datetime
from functools import partial
from typing import Annotated, Any, TypedDict
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import ValidationError

from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.fields import Strict, Text, WholeNumber, parse, parse_query
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import ACCOUNT, READ
from notices import push_keys, push_services
from players.api.webhooks import Url
from players.authentication import caller, credential
from players.models import PushSubscription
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


class BrowserKey(Text):
    def to_internal_value(self, data: Any) -> str:
        raw = push_keys.decode(super().to_internal_value(data))
        if not push_keys.is_public_key(raw):
            raise ValidationError("Must be a P-256 public key: a point of 65 bytes, in base64url.")
        return push_keys.encode(raw)


class BrowserSecret(Text):
    def to_internal_value(self, data: Any) -> str:
        raw = push_keys.decode(super().to_internal_value(data))
        if len(raw) != push_keys.SECRET_BYTES:
            raise ValidationError("Must be a secret of 16 bytes, in base64url.")
        return push_keys.encode(raw)


class BrowserKeys(Strict):
    p256dh = BrowserKey()
    auth = BrowserSecret()


class BrowserSubscription(Strict):
    endpoint = Url(max_length=2000, help_text="It must be https, and lead to a public address.")
    expirationTime = WholeNumber(
        required=False, allow_null=True, help_text="Unused: the push service says when it ends."
    )
    keys = BrowserKeys()


class ServerKey(TypedDict):
    public_key: Annotated[str, "In base64url. Give it to the browser as `applicationServerKey`."]


class PushSubscriptionCard(TypedDict):
    id: UUID
    endpoint: str
    created_at: datetime
    last_delivered_at: datetime | None
    current: Annotated[bool, "It belongs to the sign-in that made this request."]
    problem: Annotated[str | None, "Why pushes are not reaching it, for a person to read."]


def _card(request: Request, row: PushSubscription) -> PushSubscriptionCard:
    return PushSubscriptionCard(
        id=row.id,
        endpoint=row.endpoint,
        created_at=row.created_at,
        last_delivered_at=row.last_delivered_at,
        current=row.sign_in == credential(request).id,
        problem=push_services.problem(row),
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
        body=BrowserSubscription,
        example=EXAMPLE,
        errors=("quota_reached",),
    )
    def post(self, request: Request) -> Response:
        """Send `PushSubscription.toJSON()` as it is. The same endpoint again gives the same `id`.
        The subscription ends when the token that last sent it is revoked."""
        fields = parse(BrowserSubscription, request)
        row = push.subscribe(
            player=caller(request),
            credential=credential(request),
            endpoint=fields["endpoint"],
            **fields["keys"],
        )
        return Response(_card(request, row), 201)

    @Operation(
        "listPushSubscriptions",
        "Your subscribed browsers",
        Page[PushSubscriptionCard],
        ACCOUNT,
        query=PageQuery,
    )
    def get(self, request: Request) -> Response:
        mine = PushSubscription.objects.filter(player=caller(request)).signed_in()
        rows = mine.order_by("-created_at", "id")
        query = parse_query(PageQuery, request)
        return Response(page(request, query, rows, partial(_card, request)))


class OneSubscription(Endpoint):
    tag = "Push"

    @Operation("removePushSubscription", "Stop push to a browser", None, ACCOUNT, status=204)
    def delete(self, request: Request, subscription_id: UUID) -> Response:
        push.unsubscribe(player=caller(request), subscription_id=subscription_id)
        return Response(status=204)
