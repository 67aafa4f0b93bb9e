"""The notice that a player is out of a game which goes on without them."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Annotated

from django.db.models import F, UUIDField

from games.models import Event
from games.notices import wording
from games.notices.base import Data, GameNews, GameNotice, game_news, opponents, table_of
from games.store import Table
from languages.messages import Message, because
from liarsdice_server.db.prepared import Prepared, Slot
from notices.models import Delivery
from players.models import Player

# Time to learn that the player saw it happen, and so needs no mail.
GRACE = timedelta(seconds=30)

PUT_OUT = {
    "forfeited": because("notice_seat_forfeited", "You missed too many turns, and lost your seat."),
    "removed": because("notice_seat_removed", "You were removed from the game."),
}
WHY_OUT = {**PUT_OUT, "no_dice": because("notice_last_die", "You lost your last die.")}
WHY_OUT_OF_LIVES = {**PUT_OUT, "no_dice": because("notice_last_life", "You lost your last life.")}

_EXITS = Prepared(
    lambda: Event.objects.filter(game=Slot("game", UUIDField()), type="player_out"),
    data=lambda: F("data"),
)


def why_put_out(table: Table, seat: int) -> Message | None:
    """Say why a seat was taken away, or return None if it was kept, lost in play or resigned."""
    exits = (row["data"] for row in _EXITS.rows(game=table.game.id))
    reasons = {data["seat"]: data["reason"] for data in exits}
    return PUT_OUT.get(reasons.get(seat, ""))


class SeatLostNews(GameNews):
    because: Annotated[str, "`no_dice` (or no lives), `forfeited` or `removed`. More may come."]
    place: int


class SeatLost(GameNotice):
    name = "seat_lost"
    summary = "You are out of a game that goes on"
    shape = SeatLostNews
    switch = "results"
    frequent = True

    def addressed(self, table: Table) -> Iterator[tuple[Player, Data]]:
        if table.game.over:
            return
        for event in table.events:
            if event.type == "player_out" and event.data["reason"] != "resigned":
                seat = table.seats[event.data["seat"]]
                how = {"because": event.data["reason"], "place": event.data["place"]}
                yield seat.player, game_news(table, seat) | how

    def grace(self, table: Table) -> timedelta:
        return GRACE

    def title(self, row: Delivery, players: Sequence[Player]) -> Message:
        return because(
            "notice_seat_lost",
            "You are out of your game against {opponents}",
            opponents=opponents(row, players),
        )

    def body(self, row: Delivery, table: Table) -> list[Message]:
        reasons = WHY_OUT_OF_LIVES if table.rules.lives else WHY_OUT
        place = wording.PLACE(place=row.data["place"], count=len(table.seats))
        return [*filter(None, [reasons.get(row.data["because"]), place])]

    def stale(self, row: Delivery) -> str | None:
        """Drop it once the game is over, since the notice of the result then tells the player."""
        return "The game is over" if table_of(row).game.over else None
