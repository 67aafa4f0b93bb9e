"""One game's log as server-sent events."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from games.selectors import access, history
from games.selectors.history import StreamMessage
from liarsdice_server.http.scopes import Credential
from players.authentication import watcher_behind

EVENTS_PER_READ = 500
# A token expires with no wake-up, so news is passed on for only so long after it was checked.
CHECK_LASTS_SECONDS = 20


@dataclass(slots=True, kw_only=True, eq=False)
class GameFeed:
    game_id: UUID
    after: int
    # True once the reader may see the game for good, so that it need not be loaded again.
    admitted: bool
    credential: Credential | None
    invite_code: str
    behind: bool = False
    finished: bool = False
    checked_at: float = 0

    def read(self) -> bytes:
        """Return new events. Raise a Problem, which ends the stream, if access has been lost."""
        viewer, self.checked_at = watcher_behind(self.credential), time.monotonic()
        events = history.log_after(self.game_id, self.after, EVENTS_PER_READ)
        self.behind = len(events) == EVENTS_PER_READ
        if not events:
            return b""
        # Access can be lost without a trace in the log, so it is checked before any news is sent.
        if not self.admitted:
            table = access.find(self.game_id)
            access.require_visible(table, viewer, self.invite_code)
            self.admitted = access.sees_for_good(table, viewer)
        return self._send([history.stream_message(event) for event in events])

    def pass_on(self, news: Sequence[StreamMessage]) -> bytes | None:
        """Send a wake-up's events if they are the very next ones. Wake-ups can be lost or late."""
        fresh = [message for message in news if message[0] > self.after]
        in_order = all(message[0] == seq for seq, message in enumerate(fresh, self.after + 1))
        checked = time.monotonic() - self.checked_at < CHECK_LASTS_SECONDS
        return self._send(fresh) if self.admitted and checked and in_order else None

    def _send(self, messages: Sequence[StreamMessage]) -> bytes:
        if messages:
            self.after, self.finished, _ = messages[-1]
        return "".join(text for _, _, text in messages).encode()
