"""The server's listening sockets."""

import socket
import sys
from functools import partial
from typing import Any

BACKLOG = 4096


def listen(host: str, port: int, *, shared: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=BACKLOG, reuse_port=shared)


class _OneEach:
    """Unpickles, in each worker that it is sent to, as a listener of that worker's own."""

    def __init__(self, host: str, port: int) -> None:
        self._address = host, port

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(listen, shared=True), self._address


def for_workers(listener: socket.socket) -> Any:
    """Return what several workers get in place of the listener that proved the port free.

    With one socket between them, whichever worker wakes first takes a whole burst of connections
    and keeps them. With a socket each, Linux deals the connections out evenly.
    """
    if sys.platform != "linux":
        return listener
    with listener:
        return _OneEach(*listener.getsockname()[:2])
