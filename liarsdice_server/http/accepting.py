"""An event loop that takes new connections promptly, however busy it is.

uvloop accepts one connection for each turn of the loop. Under overload a turn is long, and a
newcomer, such as a health check, would wait many seconds to be told that the server is busy.
"""

import asyncio
import socket
from collections.abc import Callable
from typing import Any

import uvloop

from liarsdice_server.http.listening import BACKLOG

REST_SECONDS = 0.5

ProtocolFactory = Callable[[], asyncio.BaseProtocol]


class Acceptor:
    """As much of `asyncio.Server` as uvicorn uses."""

    def __init__(self, protocol_factory: ProtocolFactory, listener: socket.socket) -> None:
        self._loop = asyncio.get_running_loop()
        self._protocol_factory, self._listener = protocol_factory, listener
        self._opening: set[asyncio.Task[None]] = set()
        self._rest: asyncio.TimerHandle | None = None
        listener.setblocking(False)
        self._watch()

    def close(self) -> None:
        if self._rest:
            self._rest.cancel()
        self._loop.remove_reader(self._listener)

    async def wait_closed(self) -> None:
        await asyncio.gather(*self._opening)

    def _watch(self) -> None:
        self._loop.add_reader(self._listener, self._accept_all)

    def _accept_all(self) -> None:
        for _ in range(BACKLOG):
            try:
                link, _address = self._listener.accept()
            except (BlockingIOError, ConnectionAbortedError):
                return
            except OSError:
                # Out of files or memory. The listener stays readable, so watching it would spin.
                self._loop.remove_reader(self._listener)
                self._rest = self._loop.call_later(REST_SECONDS, self._watch)
                return
            opening = self._loop.create_task(self._open(link))
            self._opening.add(opening)
            opening.add_done_callback(self._opening.discard)

    async def _open(self, link: socket.socket) -> None:
        try:
            await self._loop.connect_accepted_socket(self._protocol_factory, link)
        except OSError:
            link.close()


class Loop(uvloop.Loop):
    async def create_server(  # type: ignore[override]
        self, protocol_factory: ProtocolFactory, *, sock: socket.socket, **_: Any
    ) -> Acceptor:
        return Acceptor(protocol_factory, sock)
