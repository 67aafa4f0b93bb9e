"""Lists of games. Each takes two queries, or three with managers, however long it is."""

from collections.abc import Collection, Sequence
from typing import Any
from uuid import UUID

from django.db.models import (
    Case,
    Count,
    F,
    Func,
    IntegerField,
    OuterRef,
    Prefetch,
    Q,
    QuerySet,
    Subquery,
    Value,
    When,
)
from django.db.models.functions import Coalesce

from games.engine.rules import Rules
from games.models import NEVER, Game, Seat, Status, Visibility
from games.models.game import DUE_AT, LIVE
from games.selectors import shapes, views
from players.models import Player

LOBBY_FILTERS = {
    "preset": "rules__preset",
    "max_seats": "max_seats",
    "turn_seconds": "turn_seconds",
    "min_turn_seconds": "turn_seconds__gte",
    "max_turn_seconds": "turn_seconds__lte",
}


class JsonLength(Func):
    function = "jsonb_array_length"
    output_field = IntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, function="json_array_length", **extra)


def has_a_seat_for_anyone() -> Q:
    seats = Seat.objects.filter(game=OuterRef("id")).order_by().values("game")
    taken = Coalesce(Subquery(seats.annotate(count=Count("id")).values("count")), 0)
    return Q(reserved_for__isnull=True) | Q(max_seats__gt=taken + JsonLength("reserved_for"))


def listed() -> QuerySet[Game]:
    seats = Seat.objects.select_related("player").order_by("number")
    return Game.objects.defer("seed").prefetch_related(Prefetch("seats", seats), "manager")


def games_by_id(ids: Collection[UUID]) -> QuerySet[Game]:
    return listed().filter(id__in=ids).order_by("created_at")


def public_games(*, status: str | None = None, **lobby: str | int) -> QuerySet[Game]:
    games = listed().filter(visibility=Visibility.PUBLIC)
    games = games.filter(**{LOBBY_FILTERS[name]: value for name, value in lobby.items()})
    if status:
        games = games.filter(status=status)
    if status == Status.WAITING:
        games = games.filter(has_a_seat_for_anyone())
    return games.order_by("-created_at", "id")


def live_seats(player: Player) -> QuerySet[Seat]:
    return player.seats.filter(game_ended_at=NEVER)


def _played_by(player: Player, status: str | None) -> QuerySet[Any]:
    """Callers sort by `-until` first. An index has that order, so a long history slows no page."""
    games = listed().filter(seats__player=player).alias(whose=F("seats__player"))
    games = games.annotate(until=F("seats__game_ended_at"))
    if status in LIVE:
        games = games.filter(until=NEVER)
    return games.filter(status=status) if status else games


def public_games_of(player: Player, *, status: str | None = None) -> QuerySet[Game]:
    """Return live games, newest first, and then the rest, from the last to end."""
    games = _played_by(player, status).filter(visibility=Visibility.PUBLIC)
    return games.order_by("-until", "-created_at", "id")


def games_of(player: Player, *, status: str | None = None, mine: bool = False) -> QuerySet[Game]:
    """Return the player's turns, then other live games, each by deadline, then ended games."""
    ranked: QuerySet[Any] = _played_by(player, status).annotate(
        urgency=Case(
            When(turn_seat=F("seats__number"), then=0),
            When(status=Status.ACTIVE, then=1),
            default=2,
        ),
        due=Coalesce(DUE_AT, Value(NEVER)),
    )
    if mine:
        ranked = ranked.filter(until=NEVER, urgency=0)
    return ranked.order_by("-until", "urgency", "due", "-created_at", "id")


def games_managed_by(
    player: Player, *, status: str | None = None, mine: bool = False
) -> QuerySet[Game]:
    """Return live games, newest first, and then the rest, from the last to end."""
    if mine:
        return games_of(player, status=status, mine=True).filter(manager=player)
    games = listed().filter(manager=player).alias(whose=F("manager"))
    games = games.annotate(until=Coalesce("ended_at", Value(NEVER)))
    return (games.filter(status=status) if status else games).order_by(
        "-until", "-created_at", "id"
    )


def summary(
    game: Game, viewer: Player | None, seats: Sequence[Seat] | None = None
) -> shapes.GameSummary:
    seats = list(game.seats.all()) if seats is None else seats
    to_move = next((seat.player_id for seat in seats if seat.number == game.turn_seat), None)
    return {
        **views.head(game, seats, Rules(**game.rules), viewer),
        "your_turn": viewer is not None and to_move == viewer.id,
        "deadline": game.due_at,
    }
