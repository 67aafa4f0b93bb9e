# Made from _async/client.py by `make format`. Edit that file, not this one.
"""The client itself: the ways to sign in, over every group of routes."""

import re
from collections.abc import Callable
from typing import Self, Unpack

from liarsdice_client._sync.account import AccountRoutes
from liarsdice_client._sync.clubs import ClubRoutes
from liarsdice_client._sync.connection import Connection, Line, RenewToken, Settings, language_tag
from liarsdice_client._sync.device import DeviceRoutes
from liarsdice_client._sync.exports import ExportRoutes
from liarsdice_client._sync.history import HistoryRoutes
from liarsdice_client._sync.puzzles import PuzzleRoutes
from liarsdice_client._sync.runtime import Returned, opening, settled
from liarsdice_client._sync.seasons import SeasonRoutes
from liarsdice_client._sync.talk import TalkRoutes
from liarsdice_client._sync.tournaments import TournamentRoutes
from liarsdice_client._sync.turns import Playing
from liarsdice_client._sync.webhooks import WebhookRoutes
from liarsdice_client.models import Welcome


class Client(
    Playing,
    TalkRoutes,
    TournamentRoutes,
    ClubRoutes,
    SeasonRoutes,
    HistoryRoutes,
    PuzzleRoutes,
    ExportRoutes,
    AccountRoutes,
    DeviceRoutes,
    WebhookRoutes,
):
    """One player at one server. With no token, it can read what is public."""

    def __init__(self, url: str, token: str | None = None, **settings: Unpack[Settings]) -> None:
        self._api = Connection(Line(url, settings))
        self.token = token

    @classmethod
    @opening
    def guest(cls, url: str, username: str | None = None, **settings: Unpack[Settings]) -> Self:
        """Return a client for a new guest. Keep its `token`, which is the only way back in."""
        return cls(url, **settings)._become(lambda client: client.create_guest(username))

    @classmethod
    @opening
    def register(
        cls,
        url: str,
        username: str,
        password: str,
        *,
        invitation: str | None = None,
        **settings: Unpack[Settings],
    ) -> Self:
        """Make an account, and return a client that is signed in to it."""
        return cls(url, **settings)._become(
            lambda c: c.create_player(username, password, invitation=invitation)
        )

    @classmethod
    @opening
    def sign_in(cls, url: str, username: str, password: str, **settings: Unpack[Settings]) -> Self:
        """Return a client with a new personal `token`, which lasts until it is revoked."""
        return cls(url, **settings)._become(lambda c: c.create_token(username, password))

    def _become(self, ask: Callable[[Self], Returned[Welcome]]) -> Self:
        try:
            self.token = (settled(ask(self))).token
        except BaseException:
            self.close()
            raise
        return self

    @property
    def url(self) -> str:
        return self._api.line.server

    @property
    def token(self) -> str | None:
        return self._api.token

    @token.setter
    def token(self, token: str | None) -> None:
        # As read from a file, it may have a byte-order mark or a line ending.
        token = token and token.removeprefix("\ufeff").strip()
        if token and not re.fullmatch(r"[!-~]+", token):
            raise ValueError("A token is one word of ASCII.")
        self._api.token = token or None

    @property
    def renew_token(self) -> RenewToken | None:
        """A function that is given a refused token, and returns a new one or None."""
        return self._api.renew_token

    @renew_token.setter
    def renew_token(self, renew: RenewToken | None) -> None:
        self._api.renew_token = renew

    @property
    def language(self) -> str | None:
        """The language of the server's sentences. With None, it is the account's."""
        return self._api.language

    @language.setter
    def language(self, language: str | None) -> None:
        self._api.language = language_tag(language)

    @property
    def patience(self) -> float:
        """For how many seconds a request is tried again. Waiting for a turn has no such limit."""
        return self._api.line.patience

    @patience.setter
    def patience(self, seconds: float) -> None:
        self._api.line.patience = seconds
