"""Takes those who have left a tournament from their tables, and stops a cancelled one's games.

Each game is changed on its own, with no lock on the tournament, and all of it is safe to repeat.
"""

from collections.abc import Callable, Iterator
from functools import partial
from uuid import UUID

from games.engine.commands import Cancel, Remove, Resign
from games.models import Game, Seat
from games.models import Status as GameStatus
from games.store import Table
from tournaments.models import Status, Tournament, Withdrawal

Change = tuple[UUID, Callable[[Table], None]]


def changes_owed(tournament: Tournament) -> Iterator[Change]:
    """Yield the changes to live games that a cancellation or a withdrawal calls for.

    An organiser never decides a rated game in this way.
    """
    playing = Game.objects.filter(
        pairing__tournament=tournament, pairing__scores__isnull=True, status=GameStatus.ACTIVE
    )
    if tournament.status == Status.CANCELLED:
        for game_id in playing.filter(rated=False).values_list("id", flat=True):
            yield game_id, partial(cancel_game, reason="tournament")
        return
    leavers = tournament.entrants.filter(last_score=None).exclude(withdrawn_because="")
    for entrant in leavers.select_related("game"):
        assert entrant.game is not None
        seats = Seat.objects.filter(game=entrant.game)
        by_organiser = entrant.withdrawn_because == Withdrawal.REMOVED
        removed = entrant.withdrawn_because not in (Withdrawal.WITHDREW, Withdrawal.CLOSED)
        if by_organiser and entrant.game.rated:
            continue
        for seat in seats.filter(player=entrant.player_id, dice_count__gt=0):
            yield seat.game_id, partial(_unseat, number=seat.number, removed=removed)


def cancel_game(table: Table, *, reason: str) -> None:
    if not table.game.over:
        table.apply(Cancel(reason=reason))


def _unseat(table: Table, *, number: int, removed: bool) -> None:
    if not table.game.over and table.seats[number].dice_count:
        table.apply(Remove(number) if removed else Resign(number))
