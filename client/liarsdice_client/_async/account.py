"""Your own account: its settings, tokens, blocks and vacation."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Unpack

from liarsdice_client._async.connection import Routes
from liarsdice_client._async.runtime import Items
from liarsdice_client.addresses import path
from liarsdice_client.choices import AccountChange
from liarsdice_client.models import Account, NewToken, PlayerCard, TokenCard, Vacation, Welcome
from liarsdice_client.wire import given


class AccountRoutes(Routes):
    async def create_guest(self, username: str | None = None) -> Welcome:
        """Make a guest, and give its token. This client stays as it is: see `guest`."""
        return await self._api.ask(Welcome, "POST", path("guests"), body=given(username=username))

    async def create_player(
        self, username: str, password: str, *, email: str | None = None
    ) -> Welcome:
        """Make an account, and give its token. This client stays as it is: see `register`."""
        body = given(username=username, password=password, email=email)
        return await self._api.ask(Welcome, "POST", path("players"), body=body)

    async def create_token(
        self,
        username: str,
        password: str,
        *,
        name: str | None = None,
        scopes: Sequence[str] | None = None,
    ) -> NewToken:
        """Make a personal token. This client stays as it is: see `sign_in`."""
        body = given(username=username, password=password, name=name, scopes=scopes)
        return await self._api.ask(NewToken, "POST", path("tokens"), body=body)

    def tokens(self) -> Items[TokenCard]:
        return self._api.each(TokenCard, path("tokens"))

    async def revoke_token(self, token_id: str) -> None:
        await self._api.send("DELETE", path("tokens", token_id))

    async def account(self) -> Account:
        return await self._api.get(Account, path("me"))

    async def update_account(self, **changes: Unpack[AccountChange]) -> Account:
        return await self._api.ask(Account, "PATCH", path("me"), body=changes)

    async def set_password(
        self, password: str, *, current_password: str | None = None, username: str | None = None
    ) -> Account:
        """A guest keeps the account by this, and may take a new name with it."""
        body = given(password=password, current_password=current_password, username=username)
        return await self._api.ask(Account, "POST", path("me", "password"), body=body)

    def personal_data(self) -> Items[dict[str, Any]]:
        """All that the server holds about you, as pages of JSON."""
        return self._api.pages(path("me", "export"))

    async def close_account(self, password: str | None = None) -> None:
        """Resign your games, and erase the account for good."""
        await self._api.send("DELETE", path("me"), body=given(password=password))

    def blocks(self) -> Items[PlayerCard]:
        return self._api.each(PlayerCard, path("me", "blocks"))

    async def block(self, username: str) -> PlayerCard:
        route, body = path("me", "blocks"), {"username": username}
        return await self._api.ask(PlayerCard, "POST", route, body=body, repeatable=True)

    async def unblock(self, player_id: str) -> None:
        await self._api.send("DELETE", path("me", "blocks", player_id))

    async def vacation(self) -> Vacation:
        return await self._api.get(Vacation, path("me", "vacation"))

    async def start_vacation(
        self, *, days: int | None = None, until: datetime | None = None
    ) -> Vacation:
        body = given(days=days, until=until)
        return await self._api.ask(Vacation, "PUT", path("me", "vacation"), body=body)

    async def end_vacation(self) -> Vacation:
        return await self._api.ask(Vacation, "DELETE", path("me", "vacation"))
