"""Standing orders: a waiting player's private "call if the bid reaches this many"."""

from collections.abc import Mapping

from games.engine.refusals import NotYourTurn, StaleTurn
from games.services.moves import playing_seat
from games.store import Table
from players.models import Player


def set_order(
    table: Table, player: Player, *, call_at: Mapping[str, int], round: int | None = None
) -> None:
    """Replace the player's order for this round. It logs nothing, so nobody else can tell."""
    seat = table.seats[playing_seat(table, player)]
    if round not in (None, table.game.round_number):
        raise StaleTurn(f"It is round {table.game.round_number} now. Look at your new hand.")
    if not seat.dice_count:
        raise NotYourTurn("You are out of this game and have no more moves.")
    seat.standing_order = dict(call_at) or None
