"""What a webhook receives, for the OpenAPI document."""

from datetime import datetime
from typing import Annotated, Any, TypedDict
from uuid import UUID

from liarsdice_server.http.shapes import schema_of
from players.models import Notice
from players.services.webhooks import TEST


class GameNews(TypedDict):
    game_id: UUID
    version: Annotated[int, "The game's version then. Messages can arrive out of order."]
    status: str
    player_id: Annotated[UUID, "The webhook's owner."]
    seat: int


class TurnNews(GameNews):
    turn: int
    deadline: Annotated[datetime | None, "Null while the clock is paused."]


class ResultNews(GameNews):
    winner: Annotated[int | None, "A seat, or null if the game was cancelled."]
    place: int | None


class InvitationNews(TypedDict):
    game_id: UUID
    player_id: Annotated[UUID, "The webhook's owner."]
    from_player_id: UUID


class TrialNews(TypedDict):
    player_id: UUID
    webhook_id: UUID


MESSAGES: dict[str, tuple[str, Any]] = {
    Notice.YOUR_TURN: ("It is your turn", TurnNews),
    Notice.DEADLINE_NEAR: ("Your time is nearly up", TurnNews),
    Notice.GAME_STARTED: ("A game of yours has started", GameNews),
    Notice.GAME_OVER: ("A game of yours has ended", ResultNews),
    Notice.INVITATION: ("You are invited to a table", InvitationNews),
    TEST: ("You asked for a test", TrialNews),
}
HEADERS = {
    "webhook-id": "The same on every attempt at one message.",
    "webhook-timestamp": "When this attempt was signed, in Unix seconds.",
    "webhook-signature": "As Standard Webhooks defines it, with the webhook's secret.",
}
ANSWERS = {
    "2XX": "Delivered.",
    "410": "Disables the webhook.",
    "default": "A failure. Any message but a test is tried again for a day.",
}


def add_webhooks(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Must run before the hook that gathers the components."""
    result["webhooks"] = {
        str(kind): {"post": _operation(str(kind), summary, data)}
        for kind, (summary, data) in MESSAGES.items()
    }
    return result


def _operation(kind: str, summary: str, data: Any) -> dict[str, Any]:
    fields = {
        "type": {"type": "string", "const": kind},
        "timestamp": schema_of(Annotated[datetime, "When it happened."]),
        "data": schema_of(data),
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
