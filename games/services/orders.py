"""Standing orders: a waiting player's private "call if the bid reaches this many"."""

from collections.abc import Mapping

from games.services.moves import playing_seat
from games.store import Table
from languages.messages import because
from liarsdice_server.problems import Problem
from players.models import Player


def set_order(
    table: Table, player: Player, *, call_at: Mapping[str, int], round: int | None = None
) -> None:
    """Replace the player's order for this round. It logs nothing, so nobody else can tell."""
    seat = table.seats[playing_seat(table, player)]
    if round not in (None, table.game.round_number):
        raise Problem(
            "stale_turn",
            because(
                "round_has_passed",
                "It is round {round} now. Look at your new hand.",
                round=table.game.round_number,
            ),
        )
    if not seat.dice_count:
        raise Problem(
            "not_your_turn",
            because("you_are_out", "You are out of this game and have no more moves."),
        )
    seat.standing_order = dict(call_at) or None
