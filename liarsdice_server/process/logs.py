"""One line for each log record: JSON for machines, text for a terminal."""

import logging
import sys
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

import orjson
from django.core.exceptions import ImproperlyConfigured
from redis import RedisError

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# These speak of the machine or the code, never of a game or a player.
TELLING = (OSError, ImportError, AttributeError, NameError, ImproperlyConfigured, RedisError)


class Pathless(logging.Filter):
    """Django names a failed request by its path. Ours is logged anyway, by its route."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = "A request failed", ()
        return bool(record.exc_info)


class LineFormatter(logging.Formatter):
    """Fields go in `extra={"fields": {...}}`."""

    def __init__(self, style: str) -> None:
        super().__init__()
        self.json = style == "json" or (style == "auto" and not sys.stderr.isatty())

    def format(self, record: logging.LogRecord) -> str:
        at = datetime.fromtimestamp(record.created, UTC)
        message = record.getMessage().encode(errors="replace").decode()
        fields: dict[str, Any] = dict(getattr(record, "fields", {}))
        if current := request_id.get():
            fields["request_id"] = current
        error = record.exc_info[1] if record.exc_info else None
        if error and not isinstance(error, TELLING) and record.levelno < logging.CRITICAL:
            # Libraries repeat the exception in their message. Critical is Celery failing to start.
            for quoted in filter(None, (repr(error), str(error))):
                message = message.replace(quoted, type(error).__name__)
        if self.json:
            head = {"at": at, "level": record.levelname.lower(), "logger": record.name}
            trace = {"error": _trace(error)} if error else {}
            line = {**head, "message": message, **fields, **trace}
            return orjson.dumps(line, default=str, option=orjson.OPT_UTC_Z).decode()
        pairs = "".join(f" {name}={value}" for name, value in fields.items())
        text = _printable(f"{at:%H:%M:%S} {record.levelname.lower()} {message}{pairs}")
        return f"{text}\n{_trace(error)}" if error else text


def _trace(error: BaseException) -> str:
    """Return the traceback and the error's type. Most messages are left out, since they may quote
    a database row, a hand, a seed or a token."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    kind = f"{type(error).__module__}.{type(error).__qualname__}"
    diagnosis = getattr(error.__cause__, "diag", None)
    if diagnosis is not None:
        kind += f" (SQLSTATE {diagnosis.sqlstate}, constraint {diagnosis.constraint_name})"
    elif isinstance(error, TELLING):
        kind += f": {_printable(str(error))}"
    return frames + kind


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
