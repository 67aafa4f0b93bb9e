"""The notice that a game has ended."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Annotated

from games.models import Event, Game
from games.notices import wording
from games.notices.base import Data, GameNews, GameNotice, game_news, opponents
from games.notices.exits import GRACE, why_put_out
from games.store import Table
from languages.messages import Message, Worded, because
from notices.models import Delivery
from players.models import Player

WHY_CANCELLED = {
    "unfilled": because("notice_cancelled_unfilled", "Its seats were not filled in time."),
    "deserted": because("notice_cancelled_deserted", "No person was left at the table."),
    "unplayed": because("notice_cancelled_unplayed", "Time ran out before anyone had moved."),
    "operator": because("notice_cancelled_operator", "An operator called it off."),
    "tournament": because("notice_cancelled_tournament", "Its tournament was called off."),
    "host": because("notice_cancelled_host", "Its host called it off."),
    "manager": because("notice_cancelled_manager", "Whoever arranged it called it off."),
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

    def title(self, row: Delivery, players: Sequence[Player]) -> Message:
        if row.data["winner"] is None and not _began(row):
            return because("notice_table_closed", "Your table closed before its game began")
        return because(
            "notice_game_over",
            "Your game against {opponents} is over",
            opponents=opponents(row, players),
        )

    def body(self, row: Delivery, table: Table) -> list[Message]:
        return [*filter(None, _how_it_ended(row, table))]


def _began(row: Delivery) -> bool:
    return Game.objects.filter(id=row.data["game_id"], started_at__isnull=False).exists()


def _how_it_ended(row: Delivery, table: Table) -> Iterator[Message | None]:
    winner, seat = table.game.winner, table.seat_of(row.player)
    if table.game.started_at is None:
        yield _why_cancelled(table)
        return
    if seat and seat.number != winner:
        yield why_put_out(table, seat.number)
    if winner is None or seat is None:
        yield because("notice_no_result", "It was cancelled, and has no result.")
        yield _why_cancelled(table)
        return
    if table.last_round and table.last_round["ended_by"] == "time":
        if seat.number != winner and seat.number in _stalled(table):
            yield because(
                "notice_time_called_stalling", "Time was called, and you counted as stalling."
            )
        else:
            yield because("notice_time_called", "Time was called.")
    if seat.number == winner:
        yield because("notice_you_won", "You won.")
    else:
        yield because("notice_winner", "{name} won.", name=wording.name_at(table, winner))
        if len(table.seats) > 2:
            yield wording.PLACE(place=seat.place, count=len(table.seats))
    if (change := seat.rating_change) is not None:
        signed = Worded(change, lambda: f"{change:+}")
        yield because("notice_rating_change", "Your rating: {change}.", change=signed)


def _stalled(table: Table) -> list[int]:
    called = Event.objects.filter(game=table.game.id, type="time_called").first()
    return list(called.data.get("stalled", ())) if called else []


def _why_cancelled(table: Table) -> Message | None:
    ending = Event.objects.filter(game=table.game.id, type="game_cancelled").first()
    return WHY_CANCELLED.get(ending.data.get("reason")) if ending else None
