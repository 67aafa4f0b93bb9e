# Made from _async/exports.py by `make format`. Edit that file, not this one.
"""Ended games: their reviews, and their exports, which are read one game at a time."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, Unpack

import httpx

from liarsdice_client import wire
from liarsdice_client._sync.connection import Routes
from liarsdice_client._sync.runtime import Items, closing, sleep
from liarsdice_client.addresses import path
from liarsdice_client.choices import GameFilters, Moment
from liarsdice_client.errors import Unreachable
from liarsdice_client.models import GameExport, GameReview
from liarsdice_client.retries import FIRST_PAUSE

FRUITLESS_TRIES = 3
# A download resumes from this much before its last game, since several can end at one moment.
OVERLAP = timedelta(seconds=1)


class ExportRoutes(Routes):
    def export(self, game_id: str, *, invite_code: str | None = None) -> GameExport:
        route, query = path("games", game_id, "export"), {"invite_code": invite_code}
        return self._read_export((self._api.send("GET", route, query=query)).content)

    def my_exports(
        self, *, role: str | None = None, **filters: Unpack[GameFilters]
    ) -> Items[GameExport]:
        """Yield your finished games in the order they ended. A broken download is resumed."""
        return self._exports(path("me", "exports"), role=role, **filters)

    def tournament_exports(
        self,
        tournament_id: str,
        *,
        ended_after: Moment | None = None,
        invite_code: str | None = None,
    ) -> Items[GameExport]:
        route = path("tournaments", tournament_id, "exports")
        return self._exports(route, ended_after=ended_after, invite_code=invite_code)

    def review(self, game_id: str, *, invite_code: str | None = None) -> GameReview:
        """Return the review of an ended game's moves. This waits while the server works it out."""
        route, query = path("games", game_id, "review"), {"invite_code": invite_code}
        while (answer := self._api.send("GET", route, query=query)).status_code == 202:
            sleep(wire.retry_after(answer) or 1)
        return wire.read(GameReview, answer.content, self._api.line.server)

    def _read_export(self, text: bytes) -> GameExport:
        game = wire.read(GameExport, text, self._api.line.server)
        game._raw = text
        return game

    def _exports(self, route: str, **query: Any) -> Items[GameExport]:
        last: tuple[datetime, str] | None = None
        fruitless = 0
        while fruitless < FRUITLESS_TRIES:
            fruitless += 1
            response = self._api.send("GET", route, query=query, stream=True)
            with closing(response):
                left = int(response.headers.get("X-Total-Count", 0))
                with suppress(httpx.RequestError):
                    for line in _lines(response):
                        game, left = self._read_export(line), left - 1
                        # The server sorts by this too.
                        place = game.ended_at or game.created_at, game.id
                        if last is None or place > last:
                            last, fruitless = place, 0
                            query["ended_after"] = place[0] - OVERLAP
                            yield game
                    if left <= 0:
                        return
            sleep(FIRST_PAUSE)
        raise Unreachable(f"The download from {self._api.line.server} keeps being cut short.")


def _lines(response: httpx.Response) -> Items[bytes]:
    """Yield each whole line. httpx's `iter_lines` would also split at a U+2028 inside a string."""
    rest = b""
    for chunk in response.iter_bytes():
        *lines, rest = (rest + chunk).split(b"\n")
        for line in lines:
            yield line
