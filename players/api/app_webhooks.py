"""A service app's webhooks, each of which hears for all its players."""

from typing import Annotated
from uuid import UUID

from pydantic import (
    Field,
)
from rest_framework.request import Request
from rest_framework.response import Response

from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import (
    one_of,
)
from liarsdice_server.http.inputs import Nothing
from liarsdice_server.http.paging import Page, PageQuery
from liarsdice_server.http.scopes import APP
from notices.channels.webhook import event_names
from players.api import webhooks as shared
from players.api.webhooks import EVENT_LIST, AddWebhook, NewWebhook, WebhookCard, WebhookDelivery
from players.authentication import calling_app
from players.services import webhooks

AppEventName = Annotated[str, one_of(event_names(for_app=True))]


class AddAppWebhook(AddWebhook):
    events: Annotated[list[AppEventName], *EVENT_LIST] = Field(
        default_factory=lambda: event_names(for_app=True)
    )


class Webhooks(Endpoint):
    tag = "Service apps"

    @Operation(
        "addAppWebhook",
        "Add a webhook for all your app's players",
        NewWebhook,
        APP,
        status=201,
        example={"url": "https://bot.example/dice", "events": ["your_turn", "game_event"]},
        errors=("quota_reached",),
    )
    def post(self, request: Request, body: AddAppWebhook) -> Response:
        """A notice for one player has their `external_id` in its `data`."""
        hook = webhooks.add_for_app(app_id=calling_app(request), url=body.url, events=body.events)
        return shared.added(hook)

    @Operation("listAppWebhooks", "Your app's webhooks", Page[WebhookCard], APP)
    def get(self, request: Request, query: PageQuery) -> Response:
        return shared.list_webhooks(request, query)


class OneWebhook(Endpoint):
    tag = "Service apps"

    @Operation("removeAppWebhook", "Remove a webhook of your app", None, APP, status=204)
    def delete(self, request: Request, webhook_id: UUID) -> Response:
        return shared.remove_webhook(request, webhook_id)


class Deliveries(Endpoint):
    tag = "Service apps"

    @Operation(
        "listAppWebhookDeliveries",
        "An app webhook's deliveries, newest first",
        Page[WebhookDelivery],
        APP,
    )
    def get(self, request: Request, webhook_id: UUID, query: PageQuery) -> Response:
        return shared.list_deliveries(request, query, webhook_id)


class WebhookTest(Endpoint):
    tag = "Service apps"

    @Operation("testAppWebhook", "Send a test message", WebhookDelivery, APP, status=202)
    def post(self, request: Request, webhook_id: UUID, body: Nothing) -> Response:
        return shared.send_test(request, webhook_id)
