"""Checking and reading what the server posts to a webhook."""

from collections.abc import Mapping

from standardwebhooks import Webhook, WebhookVerificationError

from liarsdice_client.errors import BadSignature
from liarsdice_client.models.base import shaped
from liarsdice_client.models.news import NEWS, Notice


def verify_webhook(secret: str, body: bytes | str, headers: Mapping[str, str]) -> Notice:
    """Check and read a raw body, or raise BadSignature. Skip a repeat, which has the same `id`."""
    named = {name.lower(): value for name, value in headers.items()}
    try:
        message = Webhook(secret.strip()).verify(body, named)
    except WebhookVerificationError as error:
        raise BadSignature(f"This is not a fresh message from the server: {error}.") from None
    data = shaped(NEWS, message["type"], message["data"])
    return Notice.model_validate(message | {"id": named["webhook-id"], "data": data})
