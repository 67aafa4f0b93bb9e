"""What a search box's text may name. Big tables are then read only through their indexes."""

import re
from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest

from players.models import Player

ID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
ID_START = re.compile(r"[0-9a-f]{4,31}")
MOST_PLAYERS = 100


def id_in(text: str) -> UUID | None:
    """Find an id in the text of a search box, which may be a whole link."""
    found = ID.search(text)
    return UUID(found[0]) if found else None


def id_range(term: str) -> tuple[UUID, UUID] | None:
    """Return the least and the greatest id that start with the term."""
    if whole := id_in(term):
        return whole, whole
    digits = term.lower().removeprefix("game ").replace("-", "")
    if ID_START.fullmatch(digits):
        return UUID(digits.ljust(32, "0")), UUID(digits.ljust(32, "f"))
    return None


def ever_named(term: str) -> list[UUID]:
    return list(Player.objects.ever_named(term).values_list("id", flat=True))


def players_matching(request: HttpRequest, term: str) -> list[UUID]:
    """Find players by an id or its start, by a name or part of one, or by a former name."""
    ids = Player.objects.values_list("id", flat=True)
    if whole := id_in(term):
        return list(ids.filter(id=whole))
    partly = Q(username__icontains=term)
    if span := id_range(term):
        partly |= Q(id__range=span)
    some = list(ids.filter(partly)[: MOST_PLAYERS + 1])
    if len(some) > MOST_PLAYERS:
        messages.warning(
            request,
            f"Over {MOST_PLAYERS} players match, so some are left out. Type more of the name.",
        )
    return [*ever_named(term), *some[:MOST_PLAYERS]]
