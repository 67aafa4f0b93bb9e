"""Cursor paging: a page starts after the sort key of the last row seen, so it costs the same at
any depth and neither skips nor repeats rows when others are added."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, TypedDict, TypeVar

from django.core import signing
from django.db.models import Model, Q, QuerySet
from rest_framework.request import Request

from liarsdice_server.http.addresses import base_url
from liarsdice_server.http.fields import Strict, Text, WholeNumber
from liarsdice_server.problems import invalid

M = TypeVar("M", bound=Model)
T = TypeVar("T")


class Page(TypedDict, Generic[T]):
    results: list[T]
    next: Annotated[str | None, "The URL of the next page, or null on the last."]


class PageQuery(Strict):
    cursor = Text(required=False, max_length=1000, help_text="Taken from `next`.")
    limit = WholeNumber(default=50, min_value=1, max_value=200, help_text="Rows in a page.")


def page(
    request: Request, query: dict[str, Any], rows: QuerySet[M], show: Callable[[M], T]
) -> Page[T]:
    """One page of rows, whose `order_by` must name non-null fields and end in a unique one."""
    order = [str(name) for name in rows.query.order_by]
    signer = signing.Signer(salt=f"cursor:{rows.model._meta.label}:{order}")
    if "cursor" in query:
        try:
            rows = rows.filter(_after(order, signer.unsign_object(query["cursor"])))
        except signing.BadSignature:
            raise invalid({"cursor": ["Not a cursor of this list. Follow `next`."]}) from None
    found = list(rows[: query["limit"] + 1])
    shown, following = found[: query["limit"]], None
    if len(found) > len(shown):
        key = [str(getattr(shown[-1], name.lstrip("-"))) for name in order]
        following = link(request, cursor=signer.sign_object(key))
    return {"results": [show(row) for row in shown], "next": following}


def link(request: Request, **changes: object) -> str:
    """This request's URL with some parameters replaced, and no waiting."""
    query = request.query_params.copy()
    for name in ("wait", "since"):
        query.pop(name, None)
    for name, value in changes.items():
        query[name] = str(value)
    return f"{base_url(request)}{request.path}?{query.urlencode()}"


def _after(order: Sequence[str], key: Sequence[str]) -> Q:
    name = order[0].lstrip("-")
    beyond = f"{name}__lt" if order[0].startswith("-") else f"{name}__gt"
    if len(order) == 1:
        return Q(**{beyond: key[0]})
    # The bound on the first column stands alone so that an index can seek to it.
    return Q(**{f"{beyond}e": key[0]}) & (Q(**{beyond: key[0]}) | _after(order[1:], key[1:]))
