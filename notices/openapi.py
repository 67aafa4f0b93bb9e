"""What a webhook receives, for the OpenAPI document."""

from datetime import datetime
from typing import Annotated, Any

from liarsdice_server.http.shapes import schema_of
from notices.channels.webhook import WebhookTest
from notices.kinds import kinds_on
from notices.models import Delivery

HEADERS = {
    "webhook-id": "The same on every attempt at one message.",
    "webhook-timestamp": "When this attempt was signed, in Unix seconds.",
    "webhook-signature": "As Standard Webhooks defines it, with the webhook's secret.",
}
ANSWERS = {
    "2XX": "Delivered.",
    "410": "Disables the webhook.",
    "default": "A failure. Any message but a test is tried again for a day, after any "
    "`Retry-After`.",
}


def add_webhooks(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Must run before the hook that gathers the components."""
    result["webhooks"] = {
        kind.name: {"post": _operation(kind.name, kind.summary, kind.shape)}
        for kind in (*kinds_on(Delivery.Channel.WEBHOOK), WebhookTest())
    }
    return result


def _operation(kind: str, summary: str, data: Any) -> dict[str, Any]:
    fields = {
        "type": {"type": "string", "const": kind},
        "timestamp": schema_of(Annotated[datetime, "When it happened."]),
        "data": schema_of(data),
        "reason": schema_of(Annotated[str | None, "Of its title. Null if its subject is deleted."]),
        "values": schema_of(Annotated[dict[str, Any], "What fills the title's places."]),
    }
    schema = {"type": "object", "properties": fields, "required": list(fields)}
    header = {"in": "header", "required": True, "schema": {"type": "string"}}
    return {
        "operationId": "on" + kind.title().replace("_", ""),
        "summary": summary,
        "tags": ["Webhooks"],
        "parameters": [header | {"name": n, "description": about} for n, about in HEADERS.items()],
        "requestBody": {"required": True, "content": {"application/json": {"schema": schema}}},
        "responses": {status: {"description": about} for status, about in ANSWERS.items()},
    }
