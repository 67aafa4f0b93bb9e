"""Any number of receivers behind one port on loopback, with no thread for each."""

import asyncio
import re
import time
from collections import defaultdict
from contextlib import suppress

LENGTH = re.compile(rb"(?i)content-length: (\d+)")


class Crowd:
    """A path that starts with /hang is never answered, and one with /drip never to the end."""

    def __init__(self):
        # When each request had arrived, by its path.
        self.heard = defaultdict(list)
        self.hanging = 0
        self._links = {}

    async def open(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0, backlog=4096)
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def close(self):
        self._server.close()
        for writer in self._links:
            writer.close()
        await asyncio.gather(*self._links.values())

    async def _serve(self, reader, writer):
        self._links[writer] = asyncio.current_task()
        with suppress(OSError, asyncio.IncompleteReadError):
            while True:
                head = await reader.readuntil(b"\r\n\r\n")
                await reader.readexactly(int(LENGTH.search(head)[1]))
                path = head.split()[1].decode()
                self.heard[path].append(time.perf_counter())
                if path.startswith(("/hang", "/drip")):
                    await self._hang(reader, writer, drip=path.startswith("/drip"))
                    break
                writer.write(b"HTTP/1.1 201 Created\r\nContent-Length: 0\r\n\r\n")
        writer.close()
        del self._links[writer]

    async def _hang(self, reader, writer, *, drip):
        self.hanging += 1
        try:
            writer.write(b"HTTP/1.1 200 OK\r\nX-Slow: " if drip else b"")
            while not reader.at_eof():
                with suppress(TimeoutError):
                    await asyncio.wait_for(reader.read(1), 1 if drip else None)
                if drip and not writer.is_closing():
                    writer.write(b"z")
        finally:
            self.hanging -= 1
