"""Follows a game's stream to its end as an EventSource does, writing down all that it hears."""

import asyncio
from collections.abc import AsyncIterator, Callable

import orjson

from benchmarks.drill.evidence import Evidence, Heard
from benchmarks.wire import DROPPED, Link

# Twice the time between a quiet stream's comments.
SILENCE_SECONDS = 30


async def follow(game: str, token: str, connect: Callable[[], Link], evidence: Evidence) -> None:
    """It filters nothing out, and only the server's 204 or the game's last event stops it."""
    heard = evidence.streams[game]
    while not heard.ended:
        link = connect()
        try:
            await _listen(link, f"/games/{game}/stream", token, heard, evidence)
        except TimeoutError:
            evidence.surprises.append(f"The stream of {game} hung")
        except DROPPED:
            pass
        finally:
            link.close()
        if not heard.ended:
            await asyncio.sleep(0.2)


async def _listen(link: Link, path: str, token: str, heard: Heard, evidence: Evidence) -> None:
    resuming = f"Last-Event-ID: {heard.events[-1][0]}\r\n" if heard.events else ""
    async with asyncio.timeout(SILENCE_SECONDS):
        await link.send("GET", path, token, headers=resuming)
        answer = await link.answer()
    if answer.status != 200:
        heard.ended = answer.status != 503
        return
    heard.connections += 1
    async for message in _messages(link.reader):
        fields = dict(line.partition(b": ")[::2] for line in message.split(b"\n"))
        if b"data" in fields:
            event = orjson.loads(fields[b"data"])
            heard.events.append((int(fields[b"id"]), event))
            heard.ended = event["type"] in ("game_finished", "game_cancelled")


async def _messages(reader: asyncio.StreamReader) -> AsyncIterator[bytes]:
    """From a chunked body. One that is cut short is dropped."""
    rest = b""
    while True:
        async with asyncio.timeout(SILENCE_SECONDS):
            size = int(await reader.readuntil(b"\r\n"), 16)
            chunk = await reader.readexactly(size + 2)
        if not size:
            return
        *whole, rest = (rest + chunk[:-2]).split(b"\n\n")
        for message in whole:
            yield message
