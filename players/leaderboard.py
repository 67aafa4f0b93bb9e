"""The leaderboard in the order that it had at one moment, so that its pages lose nobody."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from languages.messages import because
from liarsdice_server.http.paging import after, order_of
from liarsdice_server.problems import invalid
from players import ratings
from players.models import Rating, RatingChange

# Ids are drawn before they commit, so a few of the latest may be yet to appear.
LATEST_CHANGES = 50
MOST_CHANGES = 10_000


class Moment(NamedTuple):
    """Which rating changes had been made: all up to `last`, except those that are `missing`."""

    last: int
    missing: list[int]

    @classmethod
    def now(cls) -> "Moment":
        seen = list(
            RatingChange.objects.order_by("-id").values_list("id", flat=True)[:LATEST_CHANGES]
        )
        last = max(seen, default=0)
        return cls(last, [id for id in range(last, 0, -1)[:LATEST_CHANGES] if id not in seen])


class Rank(NamedTuple):
    established: bool
    points: int
    player_id: str

    def sort_key(self) -> tuple[bool, int, str]:
        return not self.established, -self.points, self.player_id


def ranked(
    moment: Moment,
    *,
    below: Rank | None,
    count: int,
    established: bool | None = None,
    automated: bool = False,
) -> list[tuple[Rank, Rating]]:
    """Return the next rows, each with the rank that it had at `moment`."""
    board = ratings.leaderboard(automated=automated)
    rest = board if established is None else board.filter(established=established)
    if below:
        rest = rest.filter(after(order_of(board), [str(part) for part in below]))
    moved = _ranks_before_changes(moment)
    # Read again afterwards, since a game may end in between.
    while True:
        unmoved = list(rest.exclude(player__in=moved)[:count])
        moved = _ranks_before_changes(moment)
        if not any(row.player_id in moved for row in unmoved):
            break
    rows = [(Rank(row.established, row.points, str(row.player_id)), row) for row in unmoved]
    for row in board.filter(player__in=moved):
        rank = moved[row.player_id]
        if (not below or rank.sort_key() > below.sort_key()) and established in (None, rank[0]):
            rows.append((rank, row))
    return sorted(rows, key=lambda pair: pair[0].sort_key())[:count]


def _ranks_before_changes(moment: Moment) -> dict[UUID, Rank]:
    since = RatingChange.objects.filter(Q(id__gt=moment.last) | Q(id__in=moment.missing))
    columns = ("player", "before", "establishing", "player__rating__established")
    changes = list(since.order_by("-id").values_list(*columns)[:MOST_CHANGES])
    if len(changes) == MOST_CHANGES:
        raise invalid(
            {
                "cursor": [
                    because(
                        "leaderboard_moved_on",
                        "The leaderboard has changed too much. Start from its top.",
                    )
                ]
            }
        )
    newly_established = {player for player, _, establishing, _ in changes if establishing}
    # The earliest change comes last, and so is the one that is kept.
    return {
        player: Rank(bool(established) and player not in newly_established, before, str(player))
        for player, before, _, established in changes
    }
