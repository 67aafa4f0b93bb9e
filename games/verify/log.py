"""An export's events, read from first to last."""

import copy
from collections import deque
from collections.abc import Iterable

from games.engine.events import Event
from games.verify.claims import Claim
from games.verify.faults import Wrong

SEATING = {"player_joined", "player_left", "entropy_set"}
# Any other type is passed over. Had it changed play, the replay would part from the log after it.
KNOWN = SEATING | {
    "game_created",
    "game_started",
    "round_started",
    "bid_placed",
    "turn_missed",
    "round_ended",
    "player_out",
    "time_called",
    "game_finished",
    "game_cancelled",
}


class Log:
    def __init__(self, export: Claim) -> None:
        events = export["events"].items()
        for seq, event in enumerate(events, start=1):
            event["seq"].must_be(seq, "a log with no gaps has")
        export["version"].must_be(len(events), "the number of events is")
        self._unread = deque(event for event in events if event["type"].text() in KNOWN)

    def copy(self) -> "Log":
        """One that reads on from the same place, and leaves this one where it is."""
        other = copy.copy(self)
        other._unread = self._unread.copy()
        return other

    def peek(self, ahead: int = 0) -> Claim:
        if ahead >= len(self._unread):
            raise Wrong("events stops before the game is over.")
        return self._unread[ahead]

    def take(self) -> Claim:
        self.peek()
        return self._unread.popleft()

    def must_go_on_with(self, events: Iterable[Event]) -> None:
        for event in events:
            self.take().must_be({"type": event.type, "data": event.data})

    def must_end(self) -> None:
        if self._unread:
            raise self.peek()["type"].wrong("the game was already over")
