"""Where an operator has a stake of their own. Each fact costs one query, once a request."""

from functools import cached_property
from uuid import UUID

from django.http import HttpRequest

from games.models import Seat
from games.selectors.listings import live_seats
from games.store.loading import open_maintenance
from players.models import AuditEntry, Player
from players.services import roles


class Operator:
    """Decides which buttons are shown. The services judge again, and have the last word."""

    def __init__(self, account: Player) -> None:
        self.account = account

    @classmethod
    def of(cls, request: HttpRequest) -> "Operator":
        assert isinstance(request.user, Player)
        operator: Operator = vars(request).setdefault("_operator", cls(request.user))
        return operator

    @cached_property
    def live_games(self) -> set[UUID]:
        return set(live_seats(self.account).values_list("game", flat=True))

    @cached_property
    def opponents(self) -> set[UUID]:
        return set(Seat.objects.filter(game__in=self.live_games).values_list("player", flat=True))

    @cached_property
    def games_with_talk(self) -> set[UUID]:
        return set(
            self.account.seats.filter(game__message_count__gt=0).values_list("game", flat=True)
        )

    @cached_property
    def tournaments(self) -> set[UUID]:
        return set(self.account.entries.values_list("tournament", flat=True))

    @cached_property
    def administrators(self) -> set[UUID]:
        return set(roles.administrators().values_list("id", flat=True))

    @cached_property
    def newest_entry(self) -> int:
        return AuditEntry.objects.order_by("id").values_list("id", flat=True).last() or 0

    @cached_property
    def clocks_paused(self) -> bool:
        return open_maintenance().exists()
