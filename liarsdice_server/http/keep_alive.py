"""Sends a comment down each quiet stream, so that proxies and clients keep it open."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

Send = Callable[[Mapping[str, Any]], Awaitable[None]]

QUIET_SECONDS = 15
STEP_SECONDS = 0.5
COMMENT = {"type": "http.response.body", "body": b": waiting\n\n", "more_body": True}


class KeepAlive:
    """One task serves all streams, which costs a fraction of a timer for each."""

    def __init__(self) -> None:
        # When each stream is next due a comment, the soonest first.
        self._due: OrderedDict[Send, float] = OrderedDict()

    def sent_to(self, stream: Send) -> None:
        self._due[stream] = time.monotonic() + QUIET_SECONDS - STEP_SECONDS
        self._due.move_to_end(stream)

    def forget(self, stream: Send) -> None:
        del self._due[stream]

    async def run(self) -> None:
        while True:
            await asyncio.sleep(STEP_SECONDS)
            now = time.monotonic()
            while self._first_due(now):
                # Only a client that has stopped reading makes a send wait, and it is passed over.
                with suppress(TimeoutError, OSError):
                    async with asyncio.timeout(0):
                        while stream := self._first_due(now):
                            self.sent_to(stream)
                            await stream(COMMENT)

    def _first_due(self, now: float) -> Send | None:
        for stream, due in self._due.items():
            return stream if due <= now else None
        return None
