"""Reads request bodies as people really send them, and refuses the rest by name."""

import codecs
import json
import re
from collections.abc import Iterable
from io import BytesIO
from typing import Any
from urllib.parse import parse_qsl

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest
from django.http.multipartparser import MultiPartParserError

from languages.messages import Message, because
from liarsdice_server.http.faults import GIVEN_TWICE
from liarsdice_server.problems import Problem, invalid

MAX_BODY_BYTES = 64 * 1024
MAX_DEPTH = 8
MAX_FIELDS = 100
MAX_ITEMS = 2000

FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data"
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def too_large() -> Problem:
    return Problem(
        "too_large",
        because(
            "body_too_large",
            "Send a body of at most {max_kib} KiB.",
            max_kib=MAX_BODY_BYTES // 1024,
        ),
    )


def read_body(request: HttpRequest) -> dict[str, Any]:
    if len(request.body) > MAX_BODY_BYTES:
        raise too_large()
    raw = request.body.removeprefix(codecs.BOM_UTF8)
    if not raw.strip():
        return {}
    kind = request.META.get("CONTENT_TYPE", "").partition(";")[0].strip().lower()
    try:
        data = _read_as(kind, request, raw)
    except UnicodeDecodeError:
        raise _unreadable(
            because("body_not_utf8", "The body is not valid UTF-8 text. Send it as UTF-8.")
        ) from None
    _check(data, ())
    return data


def _read_as(kind: str, request: HttpRequest, raw: bytes) -> dict[str, Any]:
    if kind == MULTIPART:
        # Django would quietly replace any bytes that are not UTF-8.
        raw.decode()
        return _nest(_multipart(request, raw))
    # `curl -d` labels everything as a form, JSON included.
    if kind in ("", FORM) and b"=" in raw and not re.match(rb"\s*[{\['\"]", raw):
        return _nest(_form(raw.decode().strip()))
    if kind in ("", FORM, "text/plain") or kind.endswith(("/json", "+json")):
        return _json(raw)
    raise Problem(
        "unsupported_media_type",
        because("unsupported_media_type", "Send the body as application/json."),
    )


def _unreadable(detail: Message) -> Problem:
    return Problem("invalid_request", detail)


def _too_deep() -> Problem:
    return _unreadable(
        because(
            "body_too_deep",
            "The body is nested too deeply: use at most {max} levels.",
            max=MAX_DEPTH,
        )
    )


def _too_many() -> Problem:
    return _unreadable(
        because(
            "too_many_fields", "The body has too many fields: send at most {max}.", max=MAX_FIELDS
        )
    )


def _json(raw: bytes) -> dict[str, Any]:
    try:
        data = json.loads(raw, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise _unreadable(
            because(
                "body_not_json",
                "The body is not valid JSON. Look at line {line}, column {column}.",
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    except UnicodeDecodeError:
        raise
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise _unreadable(
            because("too_many_digits", "The body holds a number with too many digits.")
        ) from None
    if not isinstance(data, dict):
        raise _unreadable(
            because(
                "body_not_an_object",
                "The body must be a JSON object, such as {example}.",
                example='{"type": "call"}',
            )
        )
    return data


def _without_repeats(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for name, value in pairs:
        # Python holds True equal to 1.
        if name in data and repr(data[name]) != repr(value):
            raise _given_twice(name)
        data[name] = value
    return data


def _given_twice(name: str) -> Problem:
    return invalid({UNSTORABLE.sub("?", name): [GIVEN_TWICE]})


def _form(text: str) -> list[tuple[str, str]]:
    try:
        return parse_qsl(text, keep_blank_values=True, errors="strict", max_num_fields=MAX_FIELDS)
    except UnicodeDecodeError:
        raise _unreadable(
            because("form_not_utf8", "A form field is not valid UTF-8 text. Send it as UTF-8.")
        ) from None
    except ValueError:
        raise _too_many() from None


def _multipart(request: HttpRequest, raw: bytes) -> list[tuple[str, str]]:
    try:
        fields, files = request.parse_file_upload(request.META, BytesIO(raw))
    except (MultiPartParserError, SuspiciousOperation, LookupError, ValueError):
        raise _unreadable(
            because("multipart_unreadable", "The multipart body cannot be read. Send JSON instead.")
        ) from None
    # Django finds no fields, and no fault, in a body that lacks the boundary.
    if not fields and not files and not re.fullmatch(rb"--\S+--", raw.strip()):
        raise _unreadable(
            because("multipart_empty", "The multipart body has no named parts. Send JSON instead.")
        )
    if files:
        raise invalid(
            {
                name: [because("sent_as_file", "Send this as a plain field, not a file.")]
                for name in files
            }
        )
    return [(name, value) for name, values in fields.lists() for value in values]


def _nest(fields: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """Let a flat form reach into an object, as `clock.max_missed` or `clock[max_missed]`."""
    data: dict[str, Any] = {}
    for name, value in _without_repeats(fields).items():
        outer, _, inner = name.replace("[", ".").removesuffix("]").partition(".")
        if not inner and outer not in data:
            data[outer] = value
        elif inner and isinstance(data.setdefault(outer, {}), dict):
            if data[outer].setdefault(inner, value) != value:
                raise _given_twice(f"{outer}.{inner}")
        else:
            raise _given_twice(outer)
    return data


def _check(value: Any, path: tuple[str, ...], depth: int = 1) -> None:
    """Refuse what no field could hold: deep nesting, crowds, and text no database takes."""
    if isinstance(value, str) and UNSTORABLE.search(value):
        field = UNSTORABLE.sub("?", ".".join(path))
        raise invalid(
            {
                field: [
                    because(
                        "unstorable_text",
                        "Holds a NUL or a lone surrogate. Send ordinary Unicode text.",
                    )
                ]
            }
        )
    if not isinstance(value, dict | list):
        return
    if depth > MAX_DEPTH:
        raise _too_deep()
    if isinstance(value, dict) and len(value) > MAX_FIELDS:
        raise _too_many()
    if isinstance(value, list):
        if len(value) > MAX_ITEMS:
            raise _unreadable(
                because(
                    "list_too_long", "A list has too many items: send at most {max}.", max=MAX_ITEMS
                )
            )
        for item in value:
            _check(item, path, depth + 1)
        return
    for name, item in value.items():
        _check(name, (*path, name))
        _check(item, (*path, name), depth + 1)
