# Made from _async/app.py by `make format`. Edit that file, not this one.
"""A service app: it signs in with its own secret, makes players by its own ids and acts as them."""

from dataclasses import dataclass, field
from typing import Any, Unpack
from urllib.parse import quote

import httpx

from liarsdice_client._sync.client import Client
from liarsdice_client._sync.connection import Connection, Line, Settings
from liarsdice_client._sync.runtime import Items, Lock
from liarsdice_client._sync.webhooks import WebhookRoutes
from liarsdice_client.addresses import path
from liarsdice_client.models import AppToken, Member
from liarsdice_client.wire import given


@dataclass
class Grant:
    """The app's secret and its current token, which all its players share."""

    client_id: str
    client_secret: str = field(repr=False)
    authorization: str | None = field(default=None, repr=False)
    lock: Lock = field(default_factory=Lock)


class AppConnection(Connection):
    def __init__(self, line: Line, grant: Grant, external_id: str | None = None) -> None:
        super().__init__(line)
        self.grant = grant
        self._acting = {} if external_id is None else {"Act-As": quote(external_id, safe="")}

    def close(self) -> None:
        if not self._acting:
            super().close()

    def credentials(self, patience: float) -> dict[str, str]:
        grant = self.grant
        with grant.lock:
            if grant.authorization is None:
                body = {"client_id": grant.client_id, "client_secret": grant.client_secret}
                body["grant_type"] = "client_credentials"
                token = Connection(self.line).ask(
                    AppToken, "POST", "/oauth/token", body=body, repeatable=True, patience=patience
                )
                grant.authorization = f"Bearer {token.access_token}"
            return {"Authorization": grant.authorization, **self._acting}

    def renew(self, refused: httpx.Request) -> bool:
        # Of many requests that fail together, only the first discards the token.
        if refused.headers["Authorization"] == self.grant.authorization:
            self.grant.authorization = None
        return True


class App(WebhookRoutes):
    """A service app. It gets a token when it first needs one, and another when that one expires."""

    _api: AppConnection
    _owner = "app"

    def __init__(
        self, url: str, client_id: str, client_secret: str, **settings: Unpack[Settings]
    ) -> None:
        grant = Grant(client_id.strip(), client_secret.strip())
        self._api = AppConnection(Line(url, settings), grant)

    def put_player(
        self,
        external_id: str,
        username: str | None = None,
        *,
        language: str | None = None,
        invitation: str | None = None,
    ) -> Member:
        """Make a player, unless there is one with this id. A name that will not do is adapted."""
        route = path("app", "players", external_id)
        body = given(username=username, language=language, invitation=invitation)
        return self._api.ask(Member, "PUT", route, body=body)

    def player(self, external_id: str) -> Member:
        return self._api.get(Member, path("app", "players", external_id))

    def players(self) -> Items[Member]:
        return self._api.each(Member, path("app", "players"))

    def player_data(self, external_id: str) -> Items[dict[str, Any]]:
        """Yield all that the server holds about one of the app's players, as pages of JSON."""
        return self._api.pages(path("app", "player-data", external_id))

    def delete_player(self, external_id: str) -> None:
        """Resign their games, and erase them for good."""
        self._api.send("DELETE", path("app", "players", external_id))

    def acting_as(self, external_id: str) -> Client:
        """Return a client for one of the app's players. This is free, and it needs no close."""
        if not external_id:
            raise ValueError("An external id cannot be empty.")
        client = Client.__new__(Client)
        client._api = AppConnection(self._api.line, self._api.grant, external_id)
        return client
