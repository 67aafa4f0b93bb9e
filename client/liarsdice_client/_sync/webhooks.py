# Made from _async/webhooks.py by `make format`. Edit that file, not this one.
"""Adding and removing webhooks."""

from collections.abc import Sequence

from liarsdice_client._sync.connection import Routes
from liarsdice_client._sync.runtime import Items
from liarsdice_client.addresses import path
from liarsdice_client.models import NewWebhook, WebhookCard, WebhookDelivery
from liarsdice_client.wire import given


class WebhookRoutes(Routes):
    _owner = "me"

    def add_webhook(self, url: str, *, events: Sequence[str] | None = None) -> NewWebhook:
        """Add a webhook. Keep its `secret`, which is shown only now, for `verify_webhook`."""
        body = given(url=url, events=events)
        return self._api.ask(NewWebhook, "POST", path(self._owner, "webhooks"), body=body)

    def webhooks(self) -> Items[WebhookCard]:
        return self._api.each(WebhookCard, path(self._owner, "webhooks"))

    def remove_webhook(self, webhook_id: str) -> None:
        self._api.send("DELETE", path(self._owner, "webhooks", webhook_id))

    def test_webhook(self, webhook_id: str) -> WebhookDelivery:
        route = path(self._owner, "webhooks", webhook_id, "test")
        return self._api.ask(WebhookDelivery, "POST", route)

    def webhook_deliveries(self, webhook_id: str) -> Items[WebhookDelivery]:
        route = path(self._owner, "webhooks", webhook_id, "deliveries")
        return self._api.each(WebhookDelivery, route)
