"""A service app's webhooks, each of which hears for all its players."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.fields import Nothing, Word, Words, parse
from liarsdice_server.http.paging import Page, PageQuery
from liarsdice_server.http.scopes import APP
from notices.channels.webhook import event_names
from players.api import webhooks as shared
from players.api.webhooks import AddWebhook, NewWebhook, WebhookCard, WebhookDelivery
from players.authentication import calling_app
from players.services import webhooks


class AddAppWebhook(AddWebhook):
    events = Words(
        child=Word(event_names(for_app=True)),
        required=False,
        allow_empty=False,
        help_text="By default, all.",
    )


class Webhooks(Endpoint):
    tag = "Service apps"

    @Operation(
        "addAppWebhook",
        "Add a webhook for all your app's players",
        NewWebhook,
        APP,
        status=201,
        body=AddAppWebhook,
        example={"url": "https://bot.example/dice", "events": ["your_turn", "game_event"]},
        errors=("quota_reached",),
    )
    def post(self, request: Request) -> Response:
        """A notice for one player has their `external_id` in its `data`."""
        fields = parse(AddAppWebhook, request)
        events = fields.get("events", event_names(for_app=True))
        hook = webhooks.add_for_app(app_id=calling_app(request), url=fields["url"], events=events)
        return shared.added(hook)

    @Operation("listAppWebhooks", "Your app's webhooks", Page[WebhookCard], APP, query=PageQuery)
    def get(self, request: Request) -> Response:
        return shared.list_webhooks(request)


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
        query=PageQuery,
    )
    def get(self, request: Request, webhook_id: UUID) -> Response:
        return shared.list_deliveries(request, webhook_id)


class WebhookTest(Endpoint):
    tag = "Service apps"

    @Operation(
        "testAppWebhook", "Send a test message", WebhookDelivery, APP, status=202, body=Nothing
    )
    def post(self, request: Request, webhook_id: UUID) -> Response:
        return shared.send_test(request, webhook_id)
