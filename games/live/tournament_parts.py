"""A player's part in their tournaments, as their stream tells of it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.conf import settings
from django.db.models import Expression
from django.utils.module_loading import import_string


class Part(NamedTuple):
    """The data of a `tournament_changed` event."""

    tournament_id: UUID
    status: str
    withdrawn_because: str | None
    eliminated: bool
    invited: bool


def query(player: Expression, since: Expression) -> Any:
    return import_string(settings.TOURNAMENTS_ON_STREAM)(player, since)


def read(rows: Iterable[Sequence[Any]]) -> frozenset[Part]:
    return frozenset(
        Part(UUID(id), status, because or None, bool(eliminated), bool(invited))
        for id, status, because, eliminated, invited in rows
    )
