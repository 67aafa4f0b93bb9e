"""The webhooks of a player or of a service app, and what was sent to them."""

import re
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any, TypedDict, cast
from uuid import UUID

from pydantic import AfterValidator, Field
from rest_framework.request import Request
from rest_framework.response import Response

from languages.messages import Message, because
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import OR_ONE_STRING, WITHOUT_REPEATS, Line, one_of
from liarsdice_server.http.inputs import Input, Nothing
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.problem_shapes import Reason
from liarsdice_server.http.scopes import APP, WEBHOOKS
from liarsdice_server.network import outgoing
from notices.channels.webhook import data_of, event_names
from notices.models import Delivery, Webhook
from players.authentication import credential, viewer
from players.services import webhooks

HOST = re.compile(rb"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?|[0-9a-fA-F.]*:[0-9a-fA-F:.]+")


def _checked_url(text: str) -> str:
    try:
        url = outgoing.parse_url(text)
        usable = url.scheme in ("http", "https") and url.host and HOST.fullmatch(url.raw_host)
    except ValueError:
        usable = False
    if not usable or not (url.port is None or 0 < url.port < 2**16):
        raise ValueError(
            because("not_a_url", "Must be a full http or https URL, like https://bot.example/in.")
        )
    if url.userinfo:
        raise ValueError(
            because(
                "url_has_credentials", "Must not hold a username or password. Check the signature."
            )
        )
    return str(url.copy_with(fragment=None))


def _not_empty(events: list[str]) -> list[str]:
    if not events:
        raise ValueError(because("no_events_chosen", "This list may not be empty."))
    return events


Url = Annotated[Line, AfterValidator(_checked_url), Field(max_length=2000)]
EventName = Annotated[str, one_of(event_names())]
AppEventName = Annotated[str, one_of(event_names(for_app=True))]
EVENT_LIST = (
    OR_ONE_STRING,
    WITHOUT_REPEATS,
    AfterValidator(_not_empty),
    Field(description="By default, all."),
)


class AddWebhook(Input):
    url: Url = Field(description="Where to POST. It must lead to a public address.")
    events: Annotated[list[EventName], *EVENT_LIST] = Field(default_factory=lambda: event_names())


class AddAppWebhook(AddWebhook):
    events: Annotated[list[AppEventName], *EVENT_LIST] = Field(
        default_factory=lambda: event_names(for_app=True)
    )


class WebhookCard(TypedDict):
    id: UUID
    url: str
    events: list[str]
    created_at: datetime
    last_delivered_at: datetime | None
    disabled_at: Annotated[datetime | None, "A test that is delivered enables it again."]
    disabled_reason: Annotated[str | None, "Why, for a person to read."]
    disabled_because: Annotated[Reason | None, "The same, for a program."]


class NewWebhook(WebhookCard):
    secret: Annotated[str, "Shown this once. Give it to a Standard Webhooks library."]


class WebhookDelivery(TypedDict):
    id: Annotated[UUID, "Sent as `webhook-id`."]
    type: str
    data: dict[str, Any]
    status: Annotated[str, "`pending`, `delivered`, `failed` or `dropped`."]
    created_at: datetime
    attempts: int
    attempted_at: datetime | None
    next_attempt_at: datetime | None
    result: Annotated[str | None, "How the last attempt went, for a person to read."]
    result_reason: Reason | None


def _reason(sentence: Message) -> Reason | None:
    return cast(Reason, sentence.as_data()) if sentence.reason else None


def webhook_card(hook: Webhook) -> WebhookCard:
    return WebhookCard(
        id=hook.id,
        url=hook.url,
        events=hook.events.split(),
        created_at=hook.created_at,
        last_delivered_at=hook.last_delivered_at,
        disabled_at=hook.disabled_at,
        disabled_reason=str(hook.disabled_sentence) or None,
        disabled_because=_reason(hook.disabled_sentence),
    )


def delivery_card(row: Delivery, data: dict[str, Any]) -> WebhookDelivery:
    return WebhookDelivery(
        id=row.id,
        type=row.kind,
        data=data,
        status=row.status,
        created_at=row.created_at,
        attempts=row.attempts,
        attempted_at=row.attempted_at,
        next_attempt_at=row.due_at,
        result=str(row.result_sentence) or None,
        result_reason=_reason(row.result_sentence),
    )


def _add(request: Request, wanted: AddWebhook) -> Response:
    hook = webhooks.add(viewer(request), credential(request), url=wanted.url, events=wanted.events)
    return Response(NewWebhook(**webhook_card(hook), secret=hook.secret), 201)


def _find(request: Request, webhook_id: UUID) -> Webhook:
    return webhooks.find(viewer(request), credential(request), webhook_id)


class Webhooks(Endpoint):
    tag = "Webhooks"

    @Operation(
        "addWebhook",
        "Add a webhook",
        NewWebhook,
        WEBHOOKS,
        status=201,
        example={"url": "https://bot.example/dice", "events": ["your_turn", "game_over"]},
        errors=("quota_reached",),
    )
    def post(self, request: Request, body: AddWebhook) -> Response:
        return _add(request, body)

    @Operation("listWebhooks", "Your webhooks", Page[WebhookCard], WEBHOOKS)
    def get(self, request: Request, query: PageQuery) -> Response:
        rows = webhooks.open_to(viewer(request), credential(request)).order_by("-created_at", "id")
        return Response(page(request, query, rows, webhook_card))


class OneWebhook(Endpoint):
    tag = "Webhooks"

    @Operation("removeWebhook", "Remove a webhook", None, WEBHOOKS, status=204)
    def delete(self, request: Request, webhook_id: UUID) -> Response:
        _find(request, webhook_id).delete()
        return Response(status=204)


class Deliveries(Endpoint):
    tag = "Webhooks"

    @Operation(
        "listWebhookDeliveries",
        "A webhook's deliveries, newest first",
        Page[WebhookDelivery],
        WEBHOOKS,
    )
    def get(self, request: Request, webhook_id: UUID, query: PageQuery) -> Response:
        rows = Delivery.objects.filter(webhook=webhook_id).order_by("-created_at", "-id")
        found = page(request, query, rows, lambda row: row)
        hook = _find(request, webhook_id)
        cards = map(delivery_card, found["results"], data_of(hook, found["results"]))
        return Response({"results": list(cards), "next": found["next"]})


class WebhookTest(Endpoint):
    tag = "Webhooks"

    @Operation("testWebhook", "Send a test message", WebhookDelivery, WEBHOOKS, status=202)
    def post(self, request: Request, webhook_id: UUID, body: Nothing) -> Response:
        row = webhooks.send_test(_find(request, webhook_id))
        return Response(delivery_card(row, row.data), 202)


def _for_apps(handler: Any, id: str, summary: str) -> Any:
    """Declare a player's route again for a service app. The token says whose webhooks it means."""
    return replace(handler.operation, id=id, summary=summary, scope=APP)(handler.__wrapped__)


class AppWebhooks(Endpoint):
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
        return _add(request, body)

    get = _for_apps(Webhooks.get, "listAppWebhooks", "Your app's webhooks")


class OneAppWebhook(Endpoint):
    tag = "Service apps"
    delete = _for_apps(OneWebhook.delete, "removeAppWebhook", "Remove a webhook of your app")


class AppDeliveries(Endpoint):
    tag = "Service apps"
    get = _for_apps(
        Deliveries.get, "listAppWebhookDeliveries", "An app webhook's deliveries, newest first"
    )


class AppWebhookTest(Endpoint):
    tag = "Service apps"
    post = _for_apps(WebhookTest.post, "testAppWebhook", "Send a test message")
