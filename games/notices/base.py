"""What every notice about a game shares."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from typing import Annotated, Any, NotRequired, TypedDict
from uuid import UUID

from games.models import Seat
from games.notices.wording import labelled
from games.selectors import access
from games.store import Table
from liarsdice_server.network import own_address
from liarsdice_server.news import wakeups
from notices import outbox
from notices.kinds import ExternalId, NoticeKind, Words
from notices.models import Delivery
from notices.recipients import Recipient, subscriptions_of, webhooks_of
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
    @abstractmethod
    def addressed(self, table: Table) -> Iterable[tuple[Player, Data]]:
        """Who is to hear of the change that is being made to this table, and the data for each."""

    @abstractmethod
    def title(self, row: Delivery, table: Table) -> str: ...

    def body(self, row: Delivery, table: Table) -> str:
        return ""

    def brief(self, row: Delivery, table: Table) -> str:
        return ""

    def channels_for(self, table: Table, player: Player) -> tuple[str, ...]:
        """Fewer than `channels`, where another kind tells of the same change."""
        return self.channels

    def grace(self, table: Table) -> timedelta:
        return outbox.NO_GRACE

    def deliveries(self, table: Table) -> Iterator[Delivery]:
        for player, data in self.addressed(table):
            if player.kind != Kind.BOT:
                yield from outbox.deliveries(
                    self,
                    recipient_at(table, player),
                    data,
                    now=table.now,
                    grace=self.grace(table),
                    channels=self.channels_for(table, player),
                )

    def words(self, row: Delivery) -> Words:
        table = table_of(row)
        return Words(
            title=self.title(row, table),
            body=self.body(row, table),
            brief=self.brief(row, table),
            link=f"{own_address.url()}/#/games/{table.game.id}",
            unsubscribe=links.UNSUBSCRIBE.url_for(row.player),
        )

    def topic(self, row: Delivery) -> str:
        return wakeups.game_topic(row.data["game_id"])


def recipient_at(table: Table, player: Player) -> Recipient:
    """Costs no query for someone who was seated when the table was read."""
    if player.id not in table.webhooks:
        table.webhooks[player.id] = webhooks_of(player)
    if player.id not in table.subscriptions:
        table.subscriptions[player.id] = subscriptions_of(player)
    return Recipient(player, table.webhooks[player.id], table.subscriptions[player.id])


def table_of(row: Delivery) -> Table:
    """Read once for each attempt at the row, so that its checks and its words agree."""
    if "table" not in vars(row):
        vars(row)["table"] = access.find(UUID(row.data["game_id"]))
    table: Table = vars(row)["table"]
    return table


def game_news(table: Table, seat: Seat) -> dict[str, Any]:
    """GameNews, as it is stored."""
    return {
        "game_id": str(table.game.id),
        "version": table.game.version,
        "status": str(table.game.status),
        "player_id": str(seat.player_id),
        "seat": seat.number,
    }


def opponents(row: Delivery, table: Table) -> str:
    others = (seat.player for seat in table.seats if seat.player_id != row.player_id)
    return ", ".join(map(labelled, others)) or "nobody"
