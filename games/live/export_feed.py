"""Sends finished games as lines of JSON, a few at a time, with no transaction held open."""

from collections import deque
from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet

from games.models import Status
from games.selectors import history
from liarsdice_server.http.paging import after, key_of
from liarsdice_server.http.rendering import to_json
from players.models import Player

FIRST_TO_END_FIRST = ["until", "id"]
GAMES_AT_ONCE = 50
# Some milliseconds of work, which is as long as an export keeps a move waiting.
PART_BYTES = 64 * 1024


class ExportFeed:
    def __init__(self, games: QuerySet[Any], admit: Callable[[], Player | None]) -> None:
        """`games` have `until`, as listings do. `admit` gives the reader, or raises a Problem."""
        finished = games.filter(status=Status.FINISHED).defer(None)
        self._games, self._admit = finished.order_by(*FIRST_TO_END_FIRST), admit
        # Games that end from now on sort last, and are left for the next export.
        self.total = self._left = finished.count()
        self._unsent: deque[Any] = deque()
        self._rest = self._games

    @property
    def finished(self) -> bool:
        return not self._left

    def read(self) -> bytes:
        viewer, part = self._admit(), bytearray()
        while self._left and len(part) < PART_BYTES:
            game = self._next_game()
            part += to_json(history.export(game, list(game.seats.all()), viewer)) + b"\n"
            self._left -= 1
        return bytes(part)

    def _next_game(self) -> Any:
        if not self._unsent:
            self._unsent += self._rest[:GAMES_AT_ONCE]
            last = key_of(self._unsent[-1], FIRST_TO_END_FIRST)
            self._rest = self._games.filter(after(FIRST_TO_END_FIRST, last))
        return self._unsent.popleft()
