"""One game's log as server-sent events."""

from collections.abc import Sequence
from uuid import UUID

from games.selectors import access, history
from games.selectors.history import StreamMessage
from liarsdice_server.http.scopes import Credential
from players.authentication import watcher_behind

EVENTS_PER_READ = 500


class GameFeed:
    __slots__ = (
        "_admitted",
        "_after",
        "_credential",
        "_game_id",
        "_invite_code",
        "behind",
        "finished",
    )

    def __init__(
        self,
        *,
        game_id: UUID,
        after: int,
        public: bool,
        credential: Credential | None,
        invite_code: str,
    ) -> None:
        self._game_id, self._after = game_id, after
        self._credential, self._invite_code = credential, invite_code
        # For good, so that the game need not be loaded again.
        self._admitted = public
        self.behind = self.finished = False

    def read(self) -> bytes:
        """Raises a Problem, which ends the stream, once the reader may no longer see the game."""
        viewer = watcher_behind(self._credential)
        events = history.log_after(self._game_id, self._after, EVENTS_PER_READ)
        self.behind = len(events) == EVENTS_PER_READ
        if not events:
            return b""
        # Access can be lost without a trace in the log, so it is checked before any news is sent.
        if not self._admitted:
            table = access.visible_table(
                game_id=self._game_id, viewer=viewer, invite_code=self._invite_code
            )
            self._admitted = bool(table.game.started_at) and access.is_member(table, viewer)
        return self._send([history.stream_message(event) for event in events])

    def pass_on(self, news: Sequence[StreamMessage]) -> bytes | None:
        """Wake-ups can be lost or overtaken, so only the very next events will do."""
        fresh = [message for message in news if message[0] > self._after]
        in_order = all(message[0] == seq for seq, message in enumerate(fresh, self._after + 1))
        return self._send(fresh) if self._admitted and in_order else None

    def _send(self, messages: Sequence[StreamMessage]) -> bytes:
        if messages:
            self._after, self.finished, _ = messages[-1]
        return "".join(text for _, _, text in messages).encode()
