"""Hints, and what a review is made from."""

from collections.abc import Iterator

from games.engine import state as engine
from games.engine.rules import Rules
from games.engine.views import turn_view
from games.models import Game, Round, Status
from games.review import hints
from games.review.shapes import Hint
from games.review.turns import EndedRound
from games.selectors import access
from games.store import Table
from liarsdice_server.problems import Problem
from players.models import Kind, Player


def refusal_to_hint(table: Table) -> str | None:
    """Why the person at this table gets no help, if they do not. Those who are out still count."""
    if table.game.tournament:
        return "There are no hints in a tournament, even at a table of bots."
    if sum(seat.player.kind != Kind.BOT for seat in table.seats) > 1:
        return "Hints are only for a game in which every other seat is a bot."
    return None


def hint(table: Table, player: Player) -> Hint:
    game, seat = table.game, access.require_seat(table, player)
    if refusal := refusal_to_hint(table):
        raise Problem("forbidden", refusal)
    if game.status != Status.ACTIVE:
        raise Problem("game_not_active", "A hint is for a game in play. An ended one has a review.")
    if game.turn_seat != seat.number:
        raise Problem("not_your_turn", f"Seat {game.turn_seat} is to move. Ask on your own turn.")
    return hints.hint(turn_view(table.state), game.turn_number)


def ended_rounds(game: Game, *, after: int = 0, with_bids: bool = True) -> Iterator[EndedRound]:
    """A round's bids are read only when it is reached."""
    rules, seats = Rules(**game.rules), game.seats.count()
    rows = Round.objects.defer("hands").filter(game=game, number__gt=after).order_by("number")
    for row in rows:
        bids = row.bids.order_by("number") if with_bids else row.bids.none()
        placed = [engine.Bid(*bid) for bid in bids.values_list("seat", "quantity", "face", "auto")]
        yield EndedRound(rules, seats, row.opener, row.palifico, placed, row.outcome)
