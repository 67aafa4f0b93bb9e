# Made from _async/play.py by `make format`. Edit that file, not this one.
"""Reading a game, moving in it, and hearing of changes."""

import json
from collections.abc import Mapping
from typing import Unpack

from liarsdice_client import wire
from liarsdice_client._sync.connection import Routes
from liarsdice_client._sync.runtime import Items, closing
from liarsdice_client.addresses import path
from liarsdice_client.choices import GameFilters
from liarsdice_client.models import GameSummary, GameView, Hint, LogEntry, Update
from liarsdice_client.models.base import shaped
from liarsdice_client.models.news import UPDATES
from liarsdice_client.moves import Move, Resign, fields_of


class PlayRoutes(Routes):
    def game(self, game_id: str, *, invite_code: str | None = None) -> GameView:
        return self._api.get(GameView, path("games", game_id), invite_code=invite_code)

    def my_games(
        self,
        *,
        status: str | None = None,
        turn: str | None = None,
        role: str | None = None,
        **filters: Unpack[GameFilters],
    ) -> Items[GameSummary]:
        """List your games, your turns first. Narrow it with `turn="mine"` or `role="manager"`."""
        route = path("me", "games")
        return self._api.each(GameSummary, route, status=status, turn=turn, role=role, **filters)

    def move(self, game_id: str, move: Move, *, turn: int | None) -> GameView:
        """Make a move in the turn whose number is `turn`. A late one gets `stale_turn`.

        A call or an exact out of turn is refused if `turn` is None.
        """
        return self._move(game_id, move, turn)

    def resign(self, game_id: str) -> GameView:
        """Give up the game, on your turn or out of it."""
        return self._move(game_id, Resign(), None)

    def _move(
        self, game_id: str, move: Move, turn: int | None, patience: float | None = None
    ) -> GameView:
        # Giving up does not depend on what was bid last.
        body = wire.given(**fields_of(move), turn=None if isinstance(move, Resign) else turn)
        route = path("games", game_id, "moves")
        return self._api.ask(GameView, "POST", route, body=body, keyed=True, patience=patience)

    def hint(self, game_id: str) -> Hint:
        """Return the odds and advice for your turn, if every other seat is a bot."""
        return self._api.get(Hint, path("games", game_id, "hint"))

    def set_standing_order(
        self, game_id: str, call_at: Mapping[int, int], *, round: int | None = None
    ) -> GameView:
        """Have a call made for you this round. `{5: 4}` calls four or more fives."""
        route = path("games", game_id, "standing-order")
        body = wire.given(call_at=dict(call_at), round=round)
        return self._api.ask(GameView, "PUT", route, body=body)

    def clear_standing_order(self, game_id: str) -> GameView:
        return self._api.ask(GameView, "DELETE", path("games", game_id, "standing-order"))

    def events(
        self,
        game_id: str,
        *,
        after: int | None = None,
        wait: int | None = None,
        invite_code: str | None = None,
    ) -> Items[LogEntry]:
        """List the events after the `seq` given. If there are none, `wait` that many seconds."""
        route = path("games", game_id, "events")
        return self._api.each(LogEntry, route, after=after, wait=wait, invite_code=invite_code)

    def watch(
        self, game_id: str, *, after: int | None = None, invite_code: str | None = None
    ) -> Items[LogEntry]:
        """Yield each event as it happens, once and in order, until the game ends."""
        route = path("games", game_id, "stream")
        with closing(self._api.stream(route, after=after, invite_code=invite_code)) as log:
            for event in log:
                entry = wire.read(LogEntry, event.data, self._api.line.server)
                yield entry
                if entry.type in ("game_finished", "game_cancelled"):
                    return

    def updates(self) -> Items[Update]:
        """Yield news of your games, invitations and talk, starting with how things stand."""
        return self._updates(path("me", "stream"))

    def _updates(self, route: str, **query: str | None) -> Items[Update]:
        with closing(self._api.stream(route, **query)) as events:
            for event in events:
                data = shaped(UPDATES, event.event, json.loads(event.data))
                yield Update(name=event.event, data=data)
