"""A lean HTTP client, because the load generator shares its cores with the server."""

import asyncio
import math
import re
from typing import Any, NamedTuple

import orjson

PREFIX = "/api/v1"
LENGTH = re.compile(rb"(?i)content-length: (\d+)")
# What a connection raises when the server has gone.
DROPPED = (OSError, asyncio.IncompleteReadError)


class Answer(NamedTuple):
    status: int
    head: bytes
    body: Any


class Link:
    """One keep-alive connection to a server. It connects when first used."""

    def __init__(self, port: int, host: str = "127.0.0.1") -> None:
        self.port, self.host = port, host
        self._writer: asyncio.StreamWriter | None = None

    async def send(
        self,
        method: str,
        path: str,
        token: str = "",
        body: Any = None,
        key: str = "",
        headers: str = "",
    ) -> None:
        if self._writer is None:
            self.reader, self._writer = await asyncio.open_connection(self.host, self.port)
        content = b"" if body is None else orjson.dumps(body)
        self._writer.write(
            f"{method} {PREFIX}{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}"
            f"Authorization: {token and 'Bearer'} {token}\r\nIdempotency-Key: {key}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n".encode()
            + content
        )

    async def answer(self) -> Answer:
        """A stream's body is left in `reader`."""
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = LENGTH.search(head)
        content = await self.reader.readexactly(int(length[1])) if length else b""
        return Answer(int(head[9:12]), head, orjson.loads(content) if content else None)

    async def call(
        self, method: str, path: str, token: str = "", body: Any = None, key: str = ""
    ) -> Any:
        """The body of an answer that must be a success."""
        await self.send(method, path, token, body, key)
        answer = await self.answer()
        if answer.status >= 300:
            raise RuntimeError(f"{method} {path} was refused: {answer.body}")
        return answer.body

    def close(self) -> None:
        if self._writer:
            self._writer.close()
        self._writer = None


async def open_stream(port: int, path: str, token: str) -> Link:
    link = Link(port)
    await link.call("GET", path, token)
    return link


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]
