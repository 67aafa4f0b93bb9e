"""The notice that a search for a slow game has ended with no match."""

from collections.abc import Iterable, Sequence
from typing import Annotated, NotRequired, TypedDict
from uuid import UUID

from games.models import Ticket
from languages.messages import Message, because
from liarsdice_server.network import own_address
from notices import outbox
from notices.kinds import ExternalId, NoticeKind, Words
from notices.models import Delivery
from players import links

TITLE = because("notice_search_expired", "Quick match found you no game")
ADVICE = because(
    "notice_search_again",
    "Your search has ended. Search again, or make a table and invite someone.",
)


class SearchNews(TypedDict):
    ticket_id: UUID
    player_id: Annotated[UUID, "Whom it is for."]
    external_id: NotRequired[ExternalId]


class SearchExpired(NoticeKind):
    name = "search_expired"
    summary = "Your search for a slow game ended with no match"
    shape = SearchNews
    channels = tuple(Delivery.Channel.values)
    switch = "matches"

    def send(self, tickets: Iterable[Ticket]) -> None:
        addressed = [
            (ticket.player, {"ticket_id": str(ticket.id), "player_id": str(ticket.player_id)})
            for ticket in tickets
        ]
        if addressed:
            outbox.send_each(self, addressed)

    def words(self, row: Delivery) -> Words:
        return Words(
            title=TITLE,
            body=[ADVICE],
            link=f"{own_address.url()}/#/",
            unsubscribe=links.UNSUBSCRIBE.url_for(row.player),
        )

    def titles(self, rows: Sequence[Delivery]) -> Sequence[Message]:
        return [TITLE] * len(rows)

    def stale(self, row: Delivery) -> str | None:
        again = row.player.tickets.filter(created_at__gte=row.created_at)
        return "The player has searched again" if again.exists() else None


SEARCH_EXPIRED = SearchExpired()
