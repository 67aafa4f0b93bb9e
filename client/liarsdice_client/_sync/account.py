# Made from _async/account.py by `make format`. Edit that file, not this one.
"""Your own account: its settings, tokens, blocks and vacation."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Unpack

from liarsdice_client._sync.connection import Routes
from liarsdice_client._sync.runtime import Items
from liarsdice_client.addresses import path
from liarsdice_client.choices import AccountChange
from liarsdice_client.models import Account, NewToken, PlayerCard, TokenCard, Vacation, Welcome
from liarsdice_client.wire import given


class AccountRoutes(Routes):
    def create_guest(self, username: str | None = None) -> Welcome:
        """Make a guest, and give its token. This client stays as it is: see `guest`."""
        return self._api.ask(Welcome, "POST", path("guests"), body=given(username=username))

    def create_player(self, username: str, password: str, *, email: str | None = None) -> Welcome:
        """Make an account, and give its token. This client stays as it is: see `register`."""
        body = given(username=username, password=password, email=email)
        return self._api.ask(Welcome, "POST", path("players"), body=body)

    def create_token(
        self,
        username: str,
        password: str,
        *,
        name: str | None = None,
        scopes: Sequence[str] | None = None,
    ) -> NewToken:
        """Make a personal token. This client stays as it is: see `sign_in`."""
        body = given(username=username, password=password, name=name, scopes=scopes)
        return self._api.ask(NewToken, "POST", path("tokens"), body=body)

    def tokens(self) -> Items[TokenCard]:
        return self._api.each(TokenCard, path("tokens"))

    def revoke_token(self, token_id: str) -> None:
        self._api.send("DELETE", path("tokens", token_id))

    def account(self) -> Account:
        return self._api.get(Account, path("me"))

    def update_account(self, **changes: Unpack[AccountChange]) -> Account:
        return self._api.ask(Account, "PATCH", path("me"), body=changes)

    def set_password(
        self, password: str, *, current_password: str | None = None, username: str | None = None
    ) -> Account:
        """A guest keeps the account by this, and may take a new name with it."""
        body = given(password=password, current_password=current_password, username=username)
        return self._api.ask(Account, "POST", path("me", "password"), body=body)

    def personal_data(self) -> Items[dict[str, Any]]:
        """All that the server holds about you, as pages of JSON."""
        return self._api.pages(path("me", "export"))

    def close_account(self, password: str | None = None) -> None:
        """Resign your games, and erase the account for good."""
        self._api.send("DELETE", path("me"), body=given(password=password))

    def blocks(self) -> Items[PlayerCard]:
        return self._api.each(PlayerCard, path("me", "blocks"))

    def block(self, username: str) -> PlayerCard:
        route, body = path("me", "blocks"), {"username": username}
        return self._api.ask(PlayerCard, "POST", route, body=body, repeatable=True)

    def unblock(self, player_id: str) -> None:
        self._api.send("DELETE", path("me", "blocks", player_id))

    def vacation(self) -> Vacation:
        return self._api.get(Vacation, path("me", "vacation"))

    def start_vacation(self, *, days: int | None = None, until: datetime | None = None) -> Vacation:
        body = given(days=days, until=until)
        return self._api.ask(Vacation, "PUT", path("me", "vacation"), body=body)

    def end_vacation(self) -> Vacation:
        return self._api.ask(Vacation, "DELETE", path("me", "vacation"))
