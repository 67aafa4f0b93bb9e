# Made from _async/reviews.py by `make format`. Edit that file, not this one.
"""Hints and reviews."""

from liarsdice_client import wire
from liarsdice_client._sync.connection import Routes
from liarsdice_client._sync.runtime import sleep
from liarsdice_client.addresses import path
from liarsdice_client.models import GameReview, Hint


class ReviewRoutes(Routes):
    def hint(self, game_id: str) -> Hint:
        """The odds and advice for your turn, if every other seat is a bot."""
        return self._api.get(Hint, path("games", game_id, "hint"))

    def review(self, game_id: str, *, invite_code: str | None = None) -> GameReview:
        """Each move of an ended game, judged. This waits while the server works it out."""
        route, query = path("games", game_id, "review"), {"invite_code": invite_code}
        while (answer := self._api.send("GET", route, query=query)).status_code == 202:
            sleep(wire.retry_after(answer) or 1)
        return wire.read(GameReview, answer.content, self._api.line.server)
