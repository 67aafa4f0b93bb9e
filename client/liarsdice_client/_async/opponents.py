"""Invitations and quick match."""

from typing import Unpack

from liarsdice_client import wire
from liarsdice_client._async.connection import Routes
from liarsdice_client._async.runtime import Items
from liarsdice_client.addresses import path
from liarsdice_client.choices import NewTicket
from liarsdice_client.models import Commitment, InvitationCard, TableInvitation, TicketCard


class OpponentRoutes(Routes):
    async def invite(self, game_id: str, username: str) -> InvitationCard:
        route = path("games", game_id, "invitations")
        return await self._api.act(InvitationCard, route, username=username)

    def invitations(self) -> Items[InvitationCard]:
        """List the invitations that you can still accept. Accept one with `join`."""
        return self._api.each(InvitationCard, path("me", "invitations"))

    async def decline(self, game_id: str) -> None:
        await self._api.send("DELETE", path("me", "invitations", game_id))

    def table_invitations(self, game_id: str) -> Items[TableInvitation]:
        return self._api.each(TableInvitation, path("games", game_id, "invitations"))

    async def withdraw_invitation(self, game_id: str, player_id: str) -> None:
        await self._api.send("DELETE", path("games", game_id, "invitations", player_id))

    async def quick_match(self, **pool: Unpack[NewTicket]) -> TicketCard:
        """Join the queue. Then `ticket(id, wait=60)` answers as soon as you are matched."""
        # Our share of the dice is drawn only once the server has fixed its own.
        await self._api.ask(Commitment, "POST", path("matchmaking", "commitment"), repeatable=True)
        return await self._api.act(TicketCard, path("matchmaking"), entropy=wire.entropy(), **pool)

    def tickets(self) -> Items[TicketCard]:
        return self._api.each(TicketCard, path("matchmaking"))

    async def ticket(self, ticket_id: str, *, wait: int | None = None) -> TicketCard:
        return await self._api.get(TicketCard, path("matchmaking", ticket_id), wait=wait)

    async def cancel_ticket(self, ticket_id: str) -> None:
        """Leave the queue. This is refused with `game_not_open` if you have just been matched."""
        await self._api.send("DELETE", path("matchmaking", ticket_id))
