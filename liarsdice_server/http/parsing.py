"""Reads request bodies as people really send them, and refuses the rest by name."""

import json
import re
from collections.abc import Iterable
from email.message import Message
from io import BytesIO
from typing import Any
from urllib.parse import parse_qsl

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest
from django.http.multipartparser import MultiPartParserError

from liarsdice_server.problems import Problem, invalid

MAX_BODY_BYTES = 64 * 1024
MAX_DEPTH = 8
MAX_FIELDS = 100
MAX_ITEMS = 2000

FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data"
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def too_large() -> Problem:
    return Problem("too_large", f"Send a body of at most {MAX_BODY_BYTES // 1024} KiB.")


def read_body(request: HttpRequest) -> dict[str, Any]:
    raw = request.body
    if len(raw) > MAX_BODY_BYTES:
        raise too_large()
    kind = (request.content_type or "").lower()
    if not raw.strip():
        return {}
    if kind == MULTIPART:
        data = _nest(_multipart(request, _text(request).encode(errors="replace")))
    elif kind in ("", FORM, "text/plain") or kind.endswith(("/json", "+json")):
        text = _text(request).strip()
        is_form = kind in ("", FORM) and "=" in text and text[0] not in "{['\""
        data = _nest(_form(text)) if is_form else _json(text)
    else:
        raise Problem("unsupported_media_type", "Send the body as application/json.")
    _check(data, ())
    return data


def _unreadable(detail: str) -> Problem:
    return Problem("invalid_request", detail)


def _too_deep() -> Problem:
    return _unreadable(f"The body is nested too deeply: use at most {MAX_DEPTH} levels.")


def _too_many() -> Problem:
    return _unreadable(f"The body has too many fields: send at most {MAX_FIELDS}.")


def _text(request: HttpRequest) -> str:
    """Unicode is read as Unicode whatever its label says, since clients often mislabel it."""
    try:
        return request.body.decode(json.detect_encoding(request.body))
    except UnicodeDecodeError:
        return _text_as_labelled(request)


def _text_as_labelled(request: HttpRequest) -> str:
    headers = Message()
    # As it was sent: the bridge keeps the charset out of `request.content_params`.
    headers["Content-Type"] = request.META.get("HTTP_CONTENT_TYPE", "")
    try:
        label = headers.get_content_charset("utf-8")
        # The web reads this label as its Windows superset, which adds € and curly quotes.
        return request.body.decode("cp1252" if label == "iso-8859-1" else label)
    except (LookupError, ValueError):
        raise _unreadable("The body is not valid UTF-8 text. Send it as UTF-8.") from None


def _json(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text or "{}", object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise _unreadable(f"The body is not valid JSON: {error.msg} ({where}).") from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise _unreadable("The body holds a number with too many digits.") from None
    if not isinstance(data, dict):
        raise _unreadable('The body must be a JSON object, such as {"type": "call"}.')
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
    return invalid({UNSTORABLE.sub("?", name): ["Given twice, with different values."]})


def _form(text: str) -> list[tuple[str, str]]:
    try:
        return parse_qsl(text, keep_blank_values=True, errors="strict", max_num_fields=MAX_FIELDS)
    except UnicodeDecodeError:
        raise _unreadable("A form field is not valid UTF-8 text. Send it as UTF-8.") from None
    except ValueError:
        raise _too_many() from None


def _multipart(request: HttpRequest, raw: bytes) -> list[tuple[str, str]]:
    try:
        fields, files = request.parse_file_upload(request.META, BytesIO(raw))
    except (MultiPartParserError, SuspiciousOperation, LookupError, ValueError):
        raise _unreadable("The multipart body cannot be read. Send JSON instead.") from None
    # Django finds no fields, and no fault, in a body that lacks the boundary.
    if not fields and not files and not re.fullmatch(rb"--\S+--", raw.strip()):
        raise _unreadable("The multipart body has no named parts. Send JSON instead.")
    if files:
        raise invalid({name: ["Send this as a plain field, not a file."] for name in files})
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
        raise invalid({field: ["Holds a NUL or a lone surrogate. Send ordinary Unicode text."]})
    if not isinstance(value, dict | list):
        return
    if depth > MAX_DEPTH:
        raise _too_deep()
    if isinstance(value, dict) and len(value) > MAX_FIELDS:
        raise _too_many()
    if isinstance(value, list):
        if len(value) > MAX_ITEMS:
            raise _unreadable(f"A list has too many items: send at most {MAX_ITEMS}.")
        for item in value:
            _check(item, path, depth + 1)
        return
    for name, item in value.items():
        _check(name, (*path, name))
        _check(item, (*path, name), depth + 1)
