"""How a view asks for its client to be kept waiting. The waiting is done by the gateway."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar
from uuid import UUID

from django.http import HttpResponse, HttpResponseBase
from pydantic import Field
from rest_framework.request import Request

from languages import current
from liarsdice_server.http.addresses import client_address
from liarsdice_server.http.field_types import Number
from liarsdice_server.http.inputs import Input
from liarsdice_server.http.scopes import Credential
from liarsdice_server.news import wakeups

R = TypeVar("R", bound=HttpResponseBase)

MAX_WAIT_SECONDS = 60
EVENT_STREAM = "text/event-stream"
NDJSON, TEXT = "application/x-ndjson", "text/plain"
# In the environ of a long poll that is being run again: it has been counted and logged already.
RECHECK = "liarsdice.recheck"


class Feed(Protocol):
    """The source of an event stream."""

    @property
    def finished(self) -> bool: ...

    @property
    def behind(self) -> bool:
        """The last read was cut short, so another is due without a wake-up."""

    def read(self) -> bytes:
        """Return what is new since the last read. It runs on a request thread, at any time."""

    def pass_on(self, news: Sequence[Any]) -> bytes | None:
        """Turn wake-ups' news into messages, on the event loop. None means a read is needed."""


class Download(Protocol):
    """The source of an answer too long to build at once."""

    @property
    def finished(self) -> bool: ...

    def read(self) -> bytes:
        """Return the next part. It runs on a request thread, once the client has taken the last."""


@dataclass(frozen=True, slots=True)
class Wait:
    topics: Sequence[str]
    # Whose allowance of waiting connections this uses.
    owner: str
    seconds: int = 0
    feed: Feed | None = None
    player_id: UUID | None = None
    download: Download | None = None
    # What is sent later is written outside the request, and in the request's language.
    language: str | None = None


class WaitQuery(Input):
    wait: Number = Field(
        0, ge=0, description=f"Seconds to wait for news; cut to {MAX_WAIT_SECONDS}."
    )


def hold(request: Request, response: R, topic: str, seconds: int) -> R:
    """Keep back this "nothing yet" answer, and run the request again when the topic is woken."""
    if seconds:
        _attach(request, response, topic, seconds=min(seconds, MAX_WAIT_SECONDS))
    return response


def stream(request: Request, feed: Feed, topic: str) -> HttpResponse:
    # The comment makes proxies and clients see the stream open even when there is no news.
    response = HttpResponse(b": open\nretry: 2000\n\n" + feed.read(), EVENT_STREAM)
    response["X-Accel-Buffering"] = "no"
    _attach(request, response, topic, feed=feed)
    return response


def download(request: Request, source: Download) -> HttpResponse:
    as_text = request.get_preferred_type([NDJSON, TEXT]) == TEXT
    response = HttpResponse(source.read(), f"{TEXT}; charset=utf-8" if as_text else NDJSON)
    if not source.finished:
        # A proxy that buffered it would draw the whole of it at once, however slow its reader.
        response["X-Accel-Buffering"] = "no"
        _attach(request, response, "download", download=source)
    return response


def _attach(
    request: Request,
    response: HttpResponseBase,
    topic: str,
    *,
    seconds: int = 0,
    feed: Feed | None = None,
    download: Download | None = None,
) -> None:
    player = request.user
    player_id = player.pk if player else None
    app_id = request.auth.app_id if isinstance(request.auth, Credential) else None
    holders = [each for each in (player_id, app_id) if each]
    topics = (topic, *map(wakeups.access_topic, holders))
    owner = str(holders[0]) if holders else client_address(request)
    wait = Wait(topics, owner, seconds, feed, player_id, download, current.language())
    response.wait = wait  # type: ignore[attr-defined]
