"""Every answer is JSON, whatever the Accept header says."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

import orjson
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request


def to_json(data: Any) -> bytes:
    return orjson.dumps(data, option=orjson.OPT_UTC_Z)


def named_event(name: bytes, data: Any) -> bytes:
    """Return one message of a server-sent event stream."""
    return b"event: %s\ndata: %s\n\n" % (name, to_json(data))


def timestamp(moment: datetime) -> str:
    """Write a time as answers do, for JSON that is stored."""
    return moment.isoformat().replace("+00:00", "Z")


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else to_json(data)


class AlwaysJson(BaseContentNegotiation):
    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        return next(iter(renderers)), JsonRenderer.media_type
