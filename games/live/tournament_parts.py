"""A player's part in their tournaments, as their stream tells of it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Expression

from liarsdice_server.hooks import Hook


class Part(NamedTuple):
    """The data of a `tournament_changed` event."""

    tournament_id: UUID
    status: str
    withdrawn_because: str | None
    eliminated: bool
    invited: bool


# Given a player and a time, returns the subquery whose rows `read` takes.
query: Hook[[Expression, Expression], Any] = Hook()


def read(rows: Iterable[Sequence[Any]]) -> frozenset[Part]:
    return frozenset(
        Part(UUID(id), status, because or None, bool(eliminated), bool(invited))
        for id, status, because, eliminated, invited in rows
    )
