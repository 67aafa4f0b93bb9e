"""What every notice about a game shares."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from typing import Annotated, Any, NotRequired, TypedDict
from uuid import UUID

from games.models import Seat
from games.notices.wording import labelled
from games.selectors import access
from games.store import Table
from languages.formats import listed
from languages.messages import Message, Worded
from liarsdice_server.network import own_address
from liarsdice_server.news import wakeups
from notices import outbox
from notices.kinds import ExternalId, NoticeKind, Words
from notices.models import Delivery
from notices.recipients import Notice
from players import links
from players.models import Kind, Player

Data = Mapping[str, Any]
WEBHOOK, EMAIL, PUSH = Delivery.Channel.WEBHOOK, Delivery.Channel.EMAIL, Delivery.Channel.PUSH


class GameNews(TypedDict):
    game_id: UUID
    version: Annotated[int, "The game's version then. Messages can arrive out of order."]
    status: str
    player_id: Annotated[UUID, "Whom it is for."]
    external_id: NotRequired[ExternalId]
    seat: int


class GameNotice(NoticeKind):
    channels: tuple[str, ...] = (WEBHOOK, EMAIL, PUSH)

    @abstractmethod
    def addressed(self, table: Table) -> Iterable[tuple[Player, Data]]:
        """Return who is to hear of the change being made to this table, with the data for each."""

    @abstractmethod
    def title(self, row: Delivery, players: Sequence[Player]) -> Message: ...

    def titles(self, rows: Sequence[Delivery]) -> Sequence[Message | None]:
        seats = Seat.objects.filter(game__in={row.data["game_id"] for row in rows})
        seated = defaultdict(list)
        for seat in seats.select_related("player").order_by("number"):
            seated[str(seat.game_id)].append(seat.player)
        return [
            self.title(row, players) if (players := seated[row.data["game_id"]]) else None
            for row in rows
        ]

    def body(self, row: Delivery, table: Table) -> list[Message]:
        return []

    def brief(self, row: Delivery, table: Table) -> list[Message]:
        return []

    def channels_for(self, table: Table, player: Player) -> tuple[str, ...]:
        """Return the channels to use. A kind leaves out those on which another says the same."""
        return self.channels

    def grace(self, table: Table) -> timedelta:
        return outbox.NO_GRACE

    def notices(self, table: Table) -> Iterator[Notice]:
        for player, data in self.addressed(table):
            if player.kind != Kind.BOT:
                yield from outbox.notices(
                    self,
                    player,
                    data,
                    now=table.now,
                    grace=self.grace(table),
                    channels=in_use(table, player, self.channels_for(table, player)),
                )

    def words(self, row: Delivery) -> Words:
        table = table_of(row)
        return Words(
            title=self.title(row, [seat.player for seat in table.seats]),
            body=self.body(row, table),
            brief=self.brief(row, table),
            link=f"{own_address.url()}/#/games/{table.game.id}",
            unsubscribe=links.UNSUBSCRIBE.url_for(row.player),
        )

    def topic(self, row: Delivery) -> str:
        return wakeups.game_topic(row.data["game_id"])


def in_use(table: Table, player: Player, channels: Iterable[str]) -> list[str]:
    return [each for each in channels if (player.id, each) not in table.unused_channels]


def table_of(row: Delivery) -> Table:
    """Return the row's game. It is read once an attempt, so that checks and words agree."""
    if "table" not in vars(row):
        vars(row)["table"] = access.find(UUID(row.data["game_id"]))
    table: Table = vars(row)["table"]
    return table


def game_news(table: Table, seat: Seat) -> dict[str, Any]:
    """Return the fields of GameNews, in the form in which they are stored."""
    return {
        "game_id": str(table.game.id),
        "version": table.game.version,
        "status": str(table.game.status),
        "player_id": str(seat.player_id),
        "seat": seat.number,
    }


def opponents(row: Delivery, players: Sequence[Player]) -> Worded:
    return listed(labelled(player) for player in players if player.id != row.player_id)
