"""The notice that a game has ended."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Annotated

from games.models import Event
from games.notices import wording
from games.notices.base import Data, GameNews, GameNotice, game_news, opponents
from games.notices.exits import GRACE, why_put_out
from games.store import Table
from notices.models import Delivery
from players.models import Player

WHY_CANCELLED = {
    "unfilled": "Its seats were not filled in time.",
    "deserted": "No person was left at the table.",
    "unplayed": "Time ran out before anyone had moved.",
    "operator": "An operator called it off.",
    "tournament": "Its tournament was called off.",
    "host": "Its host called it off.",
    "manager": "Whoever arranged it called it off.",
}


class ResultNews(GameNews):
    winner: Annotated[int | None, "A seat, or null if the game was cancelled."]
    place: int | None


class GameOver(GameNotice):
    name = "game_over"
    summary = "A game of yours has ended"
    shape = ResultNews
    switch = "results"
    frequent = True

    def addressed(self, table: Table) -> Iterator[tuple[Player, Data]]:
        if table.just_ended:
            for seat in table.seats:
                result = {"winner": table.game.winner, "place": seat.place}
                yield seat.player, game_news(table, seat) | result

    def grace(self, table: Table) -> timedelta:
        return GRACE

    def title(self, row: Delivery, table: Table) -> str:
        if table.game.started_at is None:
            return "Your table closed before its game began"
        return f"Your game against {opponents(row, table)} is over"

    def body(self, row: Delivery, table: Table) -> str:
        winner, seat = table.game.winner, table.seat_of(row.player)
        if table.game.started_at is None:
            return _why_cancelled(table)
        said = [why_put_out(table, seat.number)] if seat and seat.number != winner else []
        if winner is None or seat is None:
            said += ["It was cancelled, and has no result.", _why_cancelled(table)]
            return " ".join(filter(None, said))
        timed = table.last_round and table.last_round["ended_by"] == "time"
        if timed:
            stalled = seat.number != winner and seat.number in _stalled(table)
            said.append(
                "Time was called, and you counted as stalling." if stalled else "Time was called."
            )
        said.append(f"{wording.name_at(table, winner, row.player)} won.")
        if seat.number != winner and len(table.seats) > 2:
            said.append(f"Your place: {seat.place} of {len(table.seats)}.")
        if seat.rating_change is not None:
            said.append(f"Your rating: {seat.rating_change:+}.")
        return " ".join(filter(None, said))


def _stalled(table: Table) -> list[int]:
    called = Event.objects.filter(game=table.game.id, type="time_called").first()
    return list(called.data.get("stalled", ())) if called else []


def _why_cancelled(table: Table) -> str:
    ending = Event.objects.filter(game=table.game.id, type="game_cancelled").first()
    return WHY_CANCELLED.get(ending.data.get("reason"), "") if ending else ""
