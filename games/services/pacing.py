"""When bots act at a table where a bid can be answered out of turn."""

from datetime import timedelta

from games.engine.legal import out_of_turn
from games.models import Seat
from games.store import Table
from players.models import Kind

MOMENT_TO_SPEAK = timedelta(seconds=3)
# The moment is never more than this share of a turn.
LARGEST_SHARE = 0.25


def may_speak(table: Table) -> list[Seat]:
    """Return the seats that may answer the standing bid although it is not their turn."""
    if not (table.bids and table.allows_out_of_turn):
        return []
    state = table.state
    return [seat for seat in table.seats if out_of_turn(state, seat.number)]


def hold_bots_back(table: Table) -> None:
    """Settle, as a turn begins, whether the bots wait so that people can answer first."""
    speakers_are_bots = {seat.player.kind == Kind.BOT for seat in may_speak(table)}
    # A bot to move waits for a person who could speak. A bot that could speak waits for the mover.
    must_wait = (not table.bot_to_move) in speakers_are_bots
    table.game.bots_wait_until = table.now + _moment(table) if must_wait else None


def follow_clock_back(table: Table) -> None:
    """Keep the wait short even if the server's clock has been set back."""
    if until := table.game.bots_wait_until:
        table.game.bots_wait_until = min(until, table.now + _moment(table))


def bots_are_due(table: Table) -> bool:
    """Whether the bots should now be asked to speak, or to move."""
    until = table.game.bots_wait_until
    return table.now >= until if until else table.bot_to_move


def _moment(table: Table) -> timedelta:
    return min(MOMENT_TO_SPEAK, timedelta(seconds=table.game.turn_seconds * LARGEST_SHARE))
