"""One tournament as named server-sent events."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from liarsdice_server.http.rendering import named_event
from liarsdice_server.http.scopes import Credential
from players.authentication import watcher_behind
from tournaments.selectors import access, views

# The id of the last message, by which a client that reconnects is told not to.
LAST_ID = "over"


class TournamentFeed:
    behind = False

    def __init__(self, tournament_id: UUID, credential: Credential | None, code: str) -> None:
        self._id, self._credential, self._code = tournament_id, credential, code
        self._sent = b""
        self.finished = False

    def read(self) -> bytes:
        """Return what has changed. A Problem ends the stream if the reader has lost access."""
        viewer = watcher_behind(self._credential)
        view = views.view(access.visible(self._id, viewer, self._code), viewer)
        self.finished = view["ended_at"] is not None
        was, self._sent = self._sent, named_event(b"tournament", view)
        if self._sent == was:
            return b""
        return f"id: {LAST_ID}\n".encode() + self._sent if self.finished else self._sent

    def pass_on(self, news: Sequence[Any]) -> bytes:
        return b"".join(named_event(each["event"].encode(), each["data"]) for each in news)
