"""An address that can be pointed elsewhere, as a host's name for its primary is."""

import selectors
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

from tests.support.services import LOOPBACK


class _Pipe(BaseRequestHandler):
    def handle(self):
        with (
            suppress(OSError),
            socket.create_connection((LOOPBACK, self.server.target)) as far,
            selectors.DefaultSelector() as selector,
        ):
            selector.register(self.request, selectors.EVENT_READ, far)
            selector.register(far, selectors.EVENT_READ, self.request)
            while True:
                for ready, _ in selector.select():
                    if not (data := ready.fileobj.recv(65536)):
                        return
                    ready.data.sendall(data)


class Forwarder(ThreadingTCPServer):
    """New connections go to the port in `target`. Open ones stay where they are."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, target):
        super().__init__((LOOPBACK, 0), _Pipe)
        self.target, self.port = target, self.server_address[1]
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *exc_info):
        self.shutdown()
        self.server_close()
