# Made from _async/account.py by `make format`. Edit that file, not this one.
"""Your own account: its settings, tokens, blocks, vacation and apps."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Unpack

from liarsdice_client._sync.connection import Routes
from liarsdice_client._sync.runtime import Items
from liarsdice_client.addresses import path
from liarsdice_client.choices import AccountChange
from liarsdice_client.models import (
    Account,
    AppCard,
    AuthorizedApp,
    Language,
    NewAppCard,
    NewToken,
    PlayerCard,
    SiteCard,
    TokenCard,
    Vacation,
    Welcome,
)
from liarsdice_client.wire import given


class AccountRoutes(Routes):
    def site(self) -> SiteCard:
        """Say whose server this is, who may join it, and what notice it shows."""
        return self._api.get(SiteCard, path("site"))

    def create_guest(self, username: str | None = None) -> Welcome:
        """Make a guest and return its token. To get a client that uses it, call `guest`."""
        return self._api.ask(Welcome, "POST", path("guests"), body=given(username=username))

    def create_player(
        self,
        username: str,
        password: str,
        *,
        email: str | None = None,
        invitation: str | None = None,
    ) -> Welcome:
        """Make an account and return its token. To get a client that uses it, call `register`."""
        body = given(username=username, password=password, email=email, invitation=invitation)
        return self._api.ask(Welcome, "POST", path("players"), body=body)

    def create_token(
        self,
        username: str,
        password: str,
        *,
        name: str | None = None,
        scopes: Sequence[str] | None = None,
    ) -> NewToken:
        """Make a personal token. To get a client that uses it, call `sign_in`."""
        body = given(username=username, password=password, name=name, scopes=scopes)
        return self._api.ask(NewToken, "POST", path("tokens"), body=body)

    def tokens(self) -> Items[TokenCard]:
        return self._api.each(TokenCard, path("tokens"))

    def revoke_token(self, token_id: str) -> None:
        self._api.send("DELETE", path("tokens", token_id))

    def account(self) -> Account:
        return self._api.get(Account, path("me"))

    def languages(self) -> Items[Language]:
        """Yield the languages that the server speaks."""
        return self._api.each(Language, path("languages"))

    def update_account(self, **changes: Unpack[AccountChange]) -> Account:
        return self._api.ask(Account, "PATCH", path("me"), body=changes)

    def set_password(
        self,
        password: str,
        *,
        current_password: str | None = None,
        username: str | None = None,
        invitation: str | None = None,
    ) -> Account:
        """Set your password. A guest becomes a registered player, and may take a new name."""
        body = given(
            password=password,
            current_password=current_password,
            username=username,
            invitation=invitation,
        )
        return self._api.ask(Account, "POST", path("me", "password"), body=body)

    def personal_data(self) -> Items[dict[str, Any]]:
        """Yield all that the server holds about you, as pages of JSON."""
        return self._api.pages(path("me", "export"))

    def close_account(self, password: str | None = None) -> None:
        """Resign your games, and erase the account for good."""
        self._api.send("DELETE", path("me"), body=given(password=password))

    def blocks(self) -> Items[PlayerCard]:
        return self._api.each(PlayerCard, path("me", "blocks"))

    def block(self, username: str | None = None, *, player_id: str | None = None) -> PlayerCard:
        """Block a player by name, or by id, which still works after they change their name."""
        route, body = path("me", "blocks"), given(username=username, player_id=player_id)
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

    def register_app(
        self, name: str, *, redirect_uris: Sequence[str] | None = None, service: bool | None = None
    ) -> NewAppCard:
        """Register an app. A service app's `client_secret` is shown once, and needs approval."""
        body = given(name=name, redirect_uris=redirect_uris, service=service)
        return self._api.ask(NewAppCard, "POST", path("apps"), body=body)

    def apps(self) -> Items[AppCard]:
        return self._api.each(AppCard, path("apps"))

    def rotate_app_secret(self, app_id: str) -> NewAppCard:
        return self._api.ask(NewAppCard, "POST", path("apps", app_id, "secret"))

    def delete_app(self, app_id: str) -> None:
        self._api.send("DELETE", path("apps", app_id))

    def authorized_apps(self) -> Items[AuthorizedApp]:
        return self._api.each(AuthorizedApp, path("me", "apps"))

    def revoke_app(self, app_id: str) -> None:
        self._api.send("DELETE", path("me", "apps", app_id))
