"""Cursor paging: a page starts after the sort key of the last row seen, so it costs the same at
any depth and neither skips nor repeats rows when others are added."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, TypedDict, TypeVar

from django.core import signing
from django.db.models import Model, Q, QuerySet
from pydantic import Field
from rest_framework.request import Request

from languages.messages import because
from liarsdice_server.http.addresses import base_url
from liarsdice_server.http.field_types import Number, Text
from liarsdice_server.http.inputs import Input
from liarsdice_server.problems import invalid

M = TypeVar("M", bound=Model)
T = TypeVar("T")


class Page(TypedDict, Generic[T]):
    results: list[T]
    next: Annotated[str | None, "The URL of the next page, or null on the last."]


class PageQuery(Input):
    cursor: Text | None = Field(None, max_length=6000, description="Taken from `next`.")
    limit: Number = Field(50, ge=1, le=200, description="Rows in a page.")


def page(request: Request, query: PageQuery, rows: QuerySet[M], show: Callable[[M], T]) -> Page[T]:
    """Return one page. The rows must be ordered by fixed, non-null fields, the last one unique."""
    order = order_of(rows)
    cursors = Cursors(request, f"{rows.model._meta.label}:{order}")
    if key := cursors.read(query):
        rows = rows.filter(after(order, key))
    found = list(rows[: query.limit + 1])
    shown = found[: query.limit]
    following = cursors.link(key_of(shown[-1], order)) if len(found) > len(shown) else None
    return {"results": [show(row) for row in shown], "next": following}


class Cursors:
    """Signs a list's place, so that whatever comes back is the server's own."""

    def __init__(self, request: Request, list_name: str) -> None:
        self._request, self._signer = request, signing.Signer(salt=f"cursor:{list_name}")

    def read(self, query: PageQuery) -> Any:
        """Return the place that the cursor holds, or None on the first page."""
        try:
            return self._signer.unsign_object(query.cursor) if query.cursor else None
        except signing.BadSignature:
            raise invalid(
                {"cursor": [because("unknown_cursor", "Not a cursor of this list. Follow `next`.")]}
            ) from None

    def link(self, place: object) -> str:
        return link(self._request, cursor=self._signer.sign_object(place, compress=True))


def order_of(rows: QuerySet[Any]) -> list[str]:
    return [str(name) for name in rows.query.order_by]


def key_of(row: Model, order: Sequence[str]) -> list[str]:
    return [str(getattr(row, name.lstrip("-"))) for name in order]


def link(request: Request, **changes: object) -> str:
    """Return this request's URL with some parameters replaced, and no waiting."""
    query = request.query_params.copy()
    for name in ("wait", "since"):
        query.pop(name, None)
    for name, value in changes.items():
        query[name] = str(value)
    return f"{base_url(request)}{request.path}?{query.urlencode()}"


def after(order: Sequence[str], key: Sequence[str]) -> Q:
    name = order[0].lstrip("-")
    beyond = f"{name}__lt" if order[0].startswith("-") else f"{name}__gt"
    if len(order) == 1:
        return Q(**{beyond: key[0]})
    # The bound on the first column stands alone so that an index can seek to it.
    return Q(**{f"{beyond}e": key[0]}) & (Q(**{beyond: key[0]}) | after(order[1:], key[1:]))
