"""Which games count towards ratings, and what they change."""

from collections import Counter, defaultdict
from datetime import timedelta
from itertools import combinations
from uuid import UUID

from django.db.models import Q

from games.models import Seat, Status, Unrated
from games.store import Table
from players import ratings
from players.models import Kind, RatingChange

# No two players meet in more rated games than this in that time.
MEETINGS, MEETINGS_SPAN = 3, timedelta(days=1)


def settle_whether_rated(table: Table) -> None:
    """Decide whether the game is rated. Call it whenever the seats change, up to the start."""
    if table.game.wants_rating:
        kinds = {seat.player.kind for seat in table.seats}
        if Kind.BOT in kinds:
            _set(table, Unrated.BOT)
        elif Kind.MEMBER in kinds:
            _set(table, Unrated.APP)
        elif Kind.GUEST in kinds:
            _set(table, Unrated.GUEST)
        elif len({seat.player.automated for seat in table.seats}) > 1:
            _set(table, Unrated.PROGRAM)
        else:
            _set(table, Unrated.SAME_OPPONENTS if _met_too_often(table) else None)


def rate_game(table: Table) -> None:
    game = table.game
    if game.rated and game.status == Status.CANCELLED:
        _set(table, Unrated.CANCELLED)
    # Games that start in the same instant cannot see one another until later.
    elif game.rated and _met_too_often(table):
        _set(table, Unrated.SAME_OPPONENTS)
    elif game.rated:
        places = {seat.player: seat.place for seat in table.seats if seat.place}
        ratings.rate(game_id=game.id, places=places, at=table.now)
        changes = {
            c.player_id: c.after - c.before for c in RatingChange.objects.filter(game_id=game.id)
        }
        for seat in table.seats:
            seat.rating_change = changes.get(seat.player_id)


def _set(table: Table, reason: Unrated | None) -> None:
    table.game.rated = reason is None
    if reason:
        table.game.unrated_because = reason


def _met_too_often(table: Table) -> bool:
    """Say whether any two of the players have met in too many rated games lately."""
    game = table.game
    start = game.started_at or table.now
    earlier = Seat.objects.filter(
        Q(game__started_at__lt=start) | Q(game__started_at=start, game__lt=game.id),
        player__in=[seat.player_id for seat in table.seats],
        game_ended_at__gt=start - MEETINGS_SPAN,
        game__started_at__gt=start - MEETINGS_SPAN,
        game__rated=True,
    )
    by_game: defaultdict[UUID, list[UUID]] = defaultdict(list)
    for game_id, player_id in earlier.order_by("player").values_list("game", "player"):
        by_game[game_id].append(player_id)
    met = Counter(pair for players in by_game.values() for pair in combinations(players, 2))
    return any(count >= MEETINGS for count in met.values())
