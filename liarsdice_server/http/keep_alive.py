"""Sends a comment down every stream now and then, so that proxies and clients keep it open."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

Send = Callable[[Mapping[str, Any]], Awaitable[None]]

# Clients are promised one every 15 seconds.
ROUND_SECONDS = 14.5
# Other work gets its turn after this many.
BATCH = 100
COMMENT = {"type": "http.response.body", "body": b": waiting\n\n", "more_body": True}


async def run(streams: set[Send]) -> None:
    """One task serves all streams, which costs a fraction of a timer for each."""
    while True:
        await asyncio.sleep(ROUND_SECONDS)
        left = list(streams)
        while left:
            # Only a client that has stopped reading makes a send wait, and it is passed over.
            with suppress(TimeoutError, OSError):
                async with asyncio.timeout(0):
                    for _ in range(min(BATCH, len(left))):
                        if (stream := left.pop()) in streams:
                            await stream(COMMENT)
            await asyncio.sleep(0)
