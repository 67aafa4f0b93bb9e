"""Where an operator has a stake of their own. Each fact costs one query, once a request."""

from functools import cached_property
from uuid import UUID

from django.http import HttpRequest

from games.models import Seat
from games.selectors.listings import live_seats
from games.store.loading import open_maintenance
from players.models import Player
from players.services import roles


class Standing:
    """Decides which buttons are shown. The services judge again, and have the last word."""

    def __init__(self, operator: Player) -> None:
        self.operator = operator

    @classmethod
    def of(cls, request: HttpRequest) -> "Standing":
        assert isinstance(request.user, Player)
        standing: Standing = vars(request).setdefault("_standing", cls(request.user))
        return standing

    @cached_property
    def live_games(self) -> set[UUID]:
        return set(live_seats(self.operator).values_list("game", flat=True))

    @cached_property
    def opponents(self) -> set[UUID]:
        return set(Seat.objects.filter(game__in=self.live_games).values_list("player", flat=True))

    @cached_property
    def games_with_talk(self) -> set[UUID]:
        return set(
            self.operator.seats.filter(game__message_count__gt=0).values_list("game", flat=True)
        )

    @cached_property
    def administrators(self) -> set[UUID]:
        return set(roles.administrators().values_list("id", flat=True))

    @cached_property
    def clocks_paused(self) -> bool:
        return open_maintenance().exists()
