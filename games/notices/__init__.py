"""The notices about games: for each kind, who gets it, its data, its words and when it is stale."""

from games.notices import held_turns
from games.notices.exits import SeatLost
from games.notices.invitations import Invited, RematchOffered, Removed
from games.notices.log import GameEvent
from games.notices.results import GameOver
from games.notices.searches import SEARCH_EXPIRED
from games.notices.starts import GameStarted, MatchFound
from games.notices.turns import DeadlineNear, StallWarning, YourTurn
from games.store import Table
from notices.recipients import Notice

TABLE_KINDS = (
    YourTurn(),
    DeadlineNear(),
    StallWarning(),
    GameStarted(),
    MatchFound(),
    SeatLost(),
    GameOver(),
    Invited(),
    RematchOffered(),
    Removed(),
    GameEvent(),
)
KINDS = (*TABLE_KINDS, SEARCH_EXPIRED)


def notices_of(table: Table) -> list[Notice]:
    """Return the notices that this change calls for."""
    made = [notice for kind in TABLE_KINDS for notice in kind.notices(table)]
    return held_turns.release(table, made) + made
