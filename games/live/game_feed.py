"""One game's log as server-sent events."""

from collections.abc import Sequence
from uuid import UUID

from games.selectors import access, history
from games.selectors.shapes import LogEntry
from liarsdice_server.http.rendering import to_json
from liarsdice_server.http.scopes import Credential
from players.authentication import holder_of

EVENTS_PER_READ = 500
LAST_EVENTS = ("game_finished", "game_cancelled")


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
        viewer = holder_of(self._credential) if self._credential else None
        events = history.log_after(self._game_id, self._after, EVENTS_PER_READ)
        self.behind = len(events) == EVENTS_PER_READ
        if not events:
            return b""
        # Access can be lost without a trace in the log, so it is checked before any news is sent.
        if not self._admitted:
            table = access.visible_table(
                game_id=self._game_id, viewer=viewer, invite_code=self._invite_code
            )
            self._admitted = bool(table.game.started_at and table.seat_of(viewer))
        return self._send(events)

    def pass_on(self, news: Sequence[LogEntry]) -> bytes | None:
        """Wake-ups can be lost or overtaken, so only the very next events will do."""
        fresh = [event for event in news if event["seq"] > self._after]
        in_order = all(event["seq"] == seq for seq, event in enumerate(fresh, self._after + 1))
        return self._send(fresh) if self._admitted and in_order else None

    def _send(self, events: Sequence[LogEntry]) -> bytes:
        if events:
            self._after = events[-1]["seq"]
            self.finished = events[-1]["type"] in LAST_EVENTS
        return b"".join(b"id: %d\ndata: %s\n\n" % (e["seq"], to_json(e)) for e in events)
