"""A webhook receiver on loopback, which checks signatures as a player's own would."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import standardwebhooks

from tests.support.clients import ok

# In place of a status: stay silent until released, or send a header that never ends, or
# interim answers that never do.
HOLD, DRIP, FLOOD = "hold", "drip", "flood"


class Receiver:
    """Gives the answers in order, and then 204. A pair is a status and its `Retry-After`."""

    def __init__(self, *answers, tls=None):
        self.answers, self.requests = list(answers), []
        self.release = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.receiver = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"{'https://localhost' if tls else 'http://127.0.0.1'}:{self.port}/in?key=1"

    def subscribe(self, player, *events, under="/me"):
        fields = {"url": self.url} | ({"events": events} if events else {})
        hook = ok(player.post(f"{under}/webhooks", fields), 201)
        self.secret, self.path = hook["secret"], f"{under}/webhooks/{hook['id']}"
        self.player = player
        return self

    @property
    def messages(self):
        checker = standardwebhooks.Webhook(self.secret)
        return [checker.verify(body, headers) for headers, body in self.requests]

    @property
    def ids(self):
        return [headers["webhook-id"] for headers, _ in self.requests]

    def deliveries(self, field):
        """One field of each delivery that the player can see, oldest first."""
        return [row[field] for row in self.player.everything(f"{self.path}/deliveries")][::-1]

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exc_info):
        self.release.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver = self.server.receiver
        body = self.rfile.read(int(self.headers["Content-Length"]))
        answer = receiver.answers.pop(0) if receiver.answers else 204
        answer, retry_after = answer if isinstance(answer, tuple) else (answer, None)
        receiver.requests.append((dict(self.headers), body))
        with suppress(OSError):
            if answer == DRIP:
                self.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
                while not receiver.release.wait(0.02):
                    self.wfile.write(b"z")
                return
            if answer == FLOOD:
                while not receiver.release.is_set():
                    self.wfile.write(b"HTTP/1.1 103 Early Hints\r\n\r\n" * 100)
                return
            if answer == HOLD:
                receiver.release.wait()
            self.send_response(204 if answer == HOLD else answer)
            self.send_header("Location", receiver.url)
            if retry_after:
                self.send_header("Retry-After", retry_after)
            self.end_headers()

    def log_message(self, *args):
        pass
