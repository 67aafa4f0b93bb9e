"""A player's totals, alone and against another: those kept so far, plus seats not yet counted.

Each is read in one statement, so a seat that is being counted is seen on one side or the other.
"""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypedDict

from django.db.models import Count, F, Q, QuerySet, Sum

from games.models import Career, Rivalry, Seat, Status, Visibility
from games.selectors import access
from players.models import Player

CAREER = {
    "games": Count("id", filter=Q(game__status=Status.FINISHED)),
    "wins": Count("id", filter=Q(place=1)),
    **{name: Sum(name) for name in ("bids_called", "bluffs", "calls", "calls_right")},
}
RIVALRY = {
    "games": Count("id"),
    "ahead": Count("id", filter=Q(place__lt=F("other_place"))),
    "behind": Count("id", filter=Q(place__gt=F("other_place"))),
}


class HeadToHead(TypedDict):
    games: Annotated[int, "Also counts those in which they shared a place."]
    ahead: Annotated[int, "Games in which the first player finished above the second."]
    behind: int


def careers_in(seats: QuerySet[Seat]) -> QuerySet[Any]:
    """Return the seats' totals, as rows in the order of `Career`'s columns."""
    return _totals(seats, ["player"], CAREER)


def rivalries_in(seats: QuerySet[Seat], **other: Any) -> QuerySet[Any]:
    """Return totals against the players whom `other` picks, in the order of `Rivalry`'s columns."""
    beside = {f"game__seats__{lookup}": value for lookup, value in other.items()}
    met = seats.filter(game__status=Status.FINISHED, **beside)
    met = met.annotate(other=F("game__seats__player")).alias(other_place=F("game__seats__place"))
    return _totals(met, ["player", "other", "game__visibility"], RIVALRY)


def _totals(seats: QuerySet[Any], by: list[str], totals: dict[str, Any]) -> QuerySet[Any]:
    named = {f"all_{name}": each for name, each in totals.items()}
    groups: QuerySet[Any] = seats.values_list(*by).annotate(**named)
    return groups


def career_of(player: Player) -> list[int]:
    kept = Career.objects.filter(player_id=player.id).values_list("player_id", *CAREER)
    return _added(kept.union(careers_in(player.seats.filter(counted=False)), all=True), CAREER)


def head_to_head(player: Player, other: Player, viewer: Player | None) -> HeadToHead:
    if player == other:
        return {"games": 0, "ahead": 0, "behind": 0}
    first, second = sorted((player, other), key=lambda each: each.id)
    kept = Rivalry.objects.filter(player_id=first.id, other_id=second.id)
    columns = kept.values_list("player_id", "other_id", "visibility", *RIVALRY)
    recent = rivalries_in(first.seats.filter(counted=False), player=second)
    together = list(columns.union(recent, all=True))
    seen = [row for row in together if viewer in (first, second) or row[2] == Visibility.PUBLIC]
    if viewer and len(seen) < len(together):
        one, *others = access.private_games_seen_by(viewer)
        private = first.seats.filter(
            game__in=one.union(*others), game__visibility=Visibility.PRIVATE
        )
        seen += rivalries_in(private, player=second)
    games, ahead, behind = _added(seen, RIVALRY)
    if player == second:
        ahead, behind = behind, ahead
    return {"games": games, "ahead": ahead, "behind": behind}


def _added(rows: Iterable[Sequence[Any]], totals: dict[str, Any]) -> list[int]:
    """Add up the totals, which are the last columns of each row."""
    found = list(rows)
    return [sum(row[column] for row in found) for column in range(-len(totals), 0)]
