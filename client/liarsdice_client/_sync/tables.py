# Made from _async/tables.py by `make format`. Edit that file, not this one.
"""Making a table, finding one, and sitting down."""

from collections.abc import Sequence
from typing import Unpack

from liarsdice_client import wire
from liarsdice_client._sync.connection import Routes
from liarsdice_client._sync.runtime import Items
from liarsdice_client.addresses import path
from liarsdice_client.choices import LobbyFilters, NewGame
from liarsdice_client.errors import Refused
from liarsdice_client.models import GameSummary, GameView, Maintenance, RuleBook, ShareOrigin


class TableRoutes(Routes):
    def rules(self) -> RuleBook:
        """Return the presets and house rules that this server offers."""
        return self._api.get(RuleBook, path("rules"))

    def maintenance(self) -> Maintenance:
        """Say whether the operator has paused all clocks."""
        return self._api.get(Maintenance, path("maintenance"))

    def create_game(self, *, bots: Sequence[str] = (), **setup: Unpack[NewGame]) -> GameView:
        """Make a table, add your share of the dice's randomness, and seat a bot of each level.

        With `bots` and no `max_seats`, it has just enough seats, and starts once they are filled.
        """
        levels = [bots] if isinstance(bots, str) else bots
        sitting, reserved = setup.get("sit", True), setup.get("reserve", ())
        if levels and "max_seats" not in setup:
            if isinstance(reserved, str):
                raise ValueError("With bots, give reserve as a list, or give max_seats.")
            setup["max_seats"] = max(2, sitting + len(reserved) + len(levels))
        view = self._api.act(GameView, path("games"), **setup)
        try:
            if sitting:
                view = self.set_entropy(view.id, wire.entropy())
            for level in levels:
                view = self.add_bot(view.id, level)
        except Refused as refusal:
            # Somebody in the lobby may have filled the table already.
            if refusal.code == "game_not_open":
                return self._api.get(GameView, path("games", view.id))
            # The caller never learns of this table, so it must not be left open.
            (self.leave(view.id) if sitting else self.cancel_game(view.id))
            raise
        return view

    def games(
        self, *, status: str | None = None, **filters: Unpack[LobbyFilters]
    ) -> Items[GameSummary]:
        """List the public games, newest first."""
        return self._api.each(GameSummary, path("games"), status=status, **filters)

    def lobby(self, **filters: Unpack[LobbyFilters]) -> Items[GameSummary]:
        """List the public tables that have a seat free."""
        return self.games(status="waiting", **filters)

    def join(
        self, game_id: str, invite_code: str | None = None, *, entropy: str | None = None
    ) -> GameView:
        """Sit down. This also accepts an invitation, which needs no code."""
        route, entropy = path("games", game_id, "join"), entropy or wire.entropy()
        return self._api.act(GameView, route, invite_code=invite_code, entropy=entropy)

    def set_entropy(self, game_id: str, entropy: str) -> GameView:
        route = path("games", game_id, "entropy")
        return self._api.ask(GameView, "PUT", route, body={"entropy": entropy})

    def add_bot(self, game_id: str, level: str = "normal") -> GameView:
        """Seat an `easy`, `normal`, `hard` or `master` bot."""
        return self._api.act(GameView, path("games", game_id, "bots"), level=level)

    def start(self, game_id: str) -> GameView:
        return self._api.act(GameView, path("games", game_id, "start"))

    def leave(self, game_id: str) -> GameView:
        """Give up your seat before the start. After it, `resign`."""
        return self._api.act(GameView, path("games", game_id, "leave"))

    def clear_seat(self, game_id: str, seat: int) -> GameView:
        # Later seats move down, so a repeat would remove somebody else.
        route = path("games", game_id, "seats", seat)
        return self._api.ask(GameView, "DELETE", route, repeatable=False)

    def cancel_game(self, game_id: str) -> GameView:
        return self._api.act(GameView, path("games", game_id, "cancel"))

    def rematch(self, game_id: str, *, entropy: str | None = None) -> GameView:
        """Offer or accept a rematch, and give the new table."""
        route = path("games", game_id, "rematch")
        return self._api.act(GameView, route, entropy=entropy or wire.entropy())

    def invite_link(self, game: GameView) -> str:
        """Return the link by which others can join or watch in a browser."""
        origin = (self._api.get(ShareOrigin, path("share-origin"))).origin
        link = f"{origin or self._api.line.server}/#/games/{game.id}"
        return f"{link}?code={game.invite_code}" if game.invite_code else link
