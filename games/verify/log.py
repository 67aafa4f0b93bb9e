"""A game's events, read from first to last."""

import copy
from collections import deque
from collections.abc import Iterable

from games.engine.events import SHAPES, Event
from games.verify.claims import Claim
from games.verify.faults import Wrong

SEATING = {"player_joined", "player_left", "entropy_set"}
# Any other type is passed over. Had it changed play, the replay would part from the log after it.
KNOWN = SEATING | {"game_created", *SHAPES}


class Log:
    def __init__(self, events: Iterable[Claim]) -> None:
        self._unread = deque(event for event in events if event["type"].text() in KNOWN)

    def copy(self) -> "Log":
        """Return a log that reads on from the same place, and leaves this one where it is."""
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

    def must_go_on_with(self, events: Iterable[Event]) -> list[Claim]:
        """Take these events from the log, and return them as the log has them."""
        taken = []
        for event in events:
            taken.append(self.take())
            taken[-1].must_be({"type": event.type, "data": event.data})
        return taken

    def must_end(self) -> None:
        if self._unread:
            raise self.peek()["type"].wrong("the game was already over")
