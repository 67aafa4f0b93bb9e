"""Arguments as the server reads them, and its answers as models or errors."""

import secrets
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ValidationError
from pydantic_core import to_jsonable_python

from liarsdice_client.errors import ClientError, Refused, SignedOut, Unreachable

M = TypeVar("M", bound=BaseModel)
Fields = Mapping[str, Any]


def entropy() -> str:
    """Draw our share of a game's dice, which keeps the server from choosing them."""
    return secrets.token_hex(16)


def given(**fields: Any) -> dict[str, Any]:
    """Return the fields that are not None."""
    return {name: value for name, value in fields.items() if value is not None}


def plain(fields: Fields) -> dict[str, Any]:
    """Return the fields as JSON values. A time with no zone is local, as is usual in Python."""
    zoned = {n: v.astimezone(UTC) if isinstance(v, datetime) else v for n, v in fields.items()}
    return dict(to_jsonable_python(zoned))


def read(shape: type[M], text: str | bytes, server: str) -> M:
    try:
        return shape.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        why = f"{'.'.join(map(str, fault['loc'])) or 'body'}: {fault['msg']}"
        raise Unreachable(f"{server} does not answer as a Liar's Dice server ({why}).") from None


def retry_after(response: httpx.Response) -> float | None:
    """The server gives seconds, but a proxy in front of it may give a date."""
    header = response.headers.get("Retry-After", "")
    if header.isdecimal():
        return float(header)
    try:
        return max(0, (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds())
    except (TypeError, ValueError):
        return None


def error_in(response: httpx.Response, server: str) -> ClientError:
    status = response.status_code
    try:
        body = response.json()
    except ValueError:
        body = None
    match body:
        case {"code": str(), "detail": str()}:
            problem = body
        case {"error": str(code), "error_description": str(detail)}:  # OAuth's own form.
            problem = {"code": code, "detail": detail}
        case {"error": str(code)} if response.request.url.path.endswith("/oauth/token"):
            problem = {"code": code, "detail": code}
        case _:
            return Unreachable(f"{server} does not answer as a Liar's Dice server (HTTP {status}).")
    signed_out = status == 401 and "Authorization" in response.request.headers
    return (SignedOut if signed_out else Refused)(
        problem | {"status": status}, retry_after(response)
    )
