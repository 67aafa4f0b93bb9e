"""Lists of games. Each takes two queries, however long it is."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from uuid import UUID

from django.db.models import Case, F, Prefetch, QuerySet, Value, When
from django.db.models.functions import Coalesce

from games.engine.rules import Rules
from games.models import Game, Seat, Status, Visibility
from games.selectors import shapes, views
from players.models import Player

NEVER = datetime(9999, 1, 1, tzinfo=UTC)
LOBBY_FILTERS = {
    "preset": "rules__preset",
    "max_seats": "max_seats",
    "turn_seconds": "turn_seconds",
    "min_turn_seconds": "turn_seconds__gte",
    "max_turn_seconds": "turn_seconds__lte",
}


def listed() -> QuerySet[Game]:
    seats = Seat.objects.select_related("player").order_by("number")
    return Game.objects.defer("seed").prefetch_related(Prefetch("seats", seats))


def games_by_id(ids: Collection[UUID]) -> QuerySet[Game]:
    return listed().filter(id__in=ids).order_by("created_at")


def public_games(*, status: str | None = None, **lobby: str | int) -> QuerySet[Game]:
    games = listed().filter(visibility=Visibility.PUBLIC)
    games = games.filter(**{LOBBY_FILTERS[name]: value for name, value in lobby.items()})
    if status:
        games = games.filter(status=status)
    return games.order_by("-created_at", "id")


def games_of(player: Player, *, status: str | None = None, mine: bool = False) -> QuerySet[Game]:
    """Your turns first, then other live games, each by deadline; then the rest, newest first."""
    games = listed().filter(seats__player=player)
    ranked = games.annotate(
        urgency=Case(
            When(turn_seat=F("seats__number"), then=0),
            When(status=Status.ACTIVE, then=1),
            When(status=Status.WAITING, then=2),
            default=3,
        ),
        due=Coalesce("deadline", Value(NEVER)),
        latest=Coalesce("ended_at", "created_at"),
    )
    if status:
        ranked = ranked.filter(status=status)
    if mine:
        ranked = ranked.filter(urgency=0)
    return ranked.order_by("urgency", "due", "-latest", "id")


def summary(game: Game, viewer: Player | None, seats: Sequence[Seat] = ()) -> shapes.GameSummary:
    seats = seats or list(game.seats.all())
    to_move = next((seat.player_id for seat in seats if seat.number == game.turn_seat), None)
    return {
        **views.head(game, seats, Rules(**game.rules)),
        "your_turn": viewer is not None and to_move == viewer.id,
        "deadline": game.deadline,
    }
