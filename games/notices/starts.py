"""The notices that a game has begun."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from games.models import Origin
from games.notices import wording
from games.notices.base import (
    EMAIL,
    PUSH,
    WEBHOOK,
    Data,
    GameNews,
    GameNotice,
    game_news,
    opponents,
    table_of,
)
from games.notices.turns import turn_grace
from games.store import Table
from languages.messages import Message, because
from notices.models import Delivery
from players.models import Player

# Whoever has waited this long for a table to fill may well have left it.
LONG_WAIT = timedelta(minutes=10)


class StartNotice(GameNotice):
    shape = GameNews

    def grace(self, table: Table) -> timedelta:
        return turn_grace(table)

    def body(self, row: Delivery, table: Table) -> list[Message]:
        if _to_move(row, table):
            return [
                because("notice_you_move", "It is your turn."),
                *wording.move_by(table, row.player),
            ]
        return self.brief(row, table)

    def brief(self, row: Delivery, table: Table) -> list[Message]:
        if _to_move(row, table):
            return wording.turn_at_a_glance(table, row.player)
        seat = table.game.turn_seat
        if seat is None:
            return []
        return [because("notice_to_move", "{name} is to move.", name=wording.name_at(table, seat))]

    def stale(self, row: Delivery) -> str | None:
        table = table_of(row)
        if table.game.over:
            return "The game is over"
        seat = table.seat_of(row.player)
        return "Play has moved on" if seat is None or seat.moved or seat.place else None


def _to_move(row: Delivery, table: Table) -> bool:
    return bool(table.game.turn_seat == row.data["seat"])


class GameStarted(StartNotice):
    name = "game_started"
    summary = "A game of yours has started"
    switch = "starts"

    def addressed(self, table: Table) -> Iterator[tuple[Player, Data]]:
        if table.logged("game_started"):
            yield from ((seat.player, game_news(table, seat)) for seat in table.seats)

    def channels_for(self, table: Table, player: Player) -> tuple[str, ...]:
        if table.game.origin in (Origin.QUICK_MATCH, Origin.TOURNAMENT):
            return (WEBHOOK,)
        just_sat = table.seat_of(player) in table.unsaved.added
        waited = not just_sat and table.now - table.game.created_at >= LONG_WAIT
        return self.channels if waited else (WEBHOOK, PUSH)

    def title(self, row: Delivery, players: Sequence[Player]) -> Message:
        return because(
            "notice_game_started",
            "Your game against {opponents} has started",
            opponents=opponents(row, players),
        )


class MatchFound(StartNotice):
    """Webhooks hear of it as `game_started`."""

    name = "match_found"
    summary = "Quick match has found you a game"
    channels = (EMAIL, PUSH)
    switch = "matches"
    # It says all that a first turn's notice would.
    urgency = 2

    def addressed(self, table: Table) -> Iterator[tuple[Player, Data]]:
        for seat in table.announcements.matched:
            yield seat.player, game_news(table, seat)

    def title(self, row: Delivery, players: Sequence[Player]) -> Message:
        return because(
            "notice_match_found",
            "Match found: you play {opponents}",
            opponents=opponents(row, players),
        )
