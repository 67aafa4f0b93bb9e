"""Reads server-sent events, from a real server or from a body already received."""

import json
import time
from contextlib import contextmanager
from typing import Any, NamedTuple

from tests.support.clients import PREFIX, http_client

PATIENCE_SECONDS = 40


class Message(NamedTuple):
    id: str | None
    event: str | None
    data: Any


def messages(lines):
    """Comments are skipped, and so is a message that was cut short, as a browser would."""
    fields = {}
    # Keep-alive comments would hold off a read timeout for ever.
    give_up = time.monotonic() + PATIENCE_SECONDS
    for line in lines:
        assert time.monotonic() < give_up, "The stream neither ended nor said what was expected."
        if line:
            name, _, value = line.partition(":")
            fields[name] = value.removeprefix(" ")
            continue
        if "data" in fields:
            yield Message(fields.get("id"), fields.get("event"), json.loads(fields["data"]))
        fields = {}


def messages_in(response):
    assert response.status_code == 200, response.content
    assert response.headers["Content-Type"] == "text/event-stream"
    return list(messages(response.content.decode().split("\n")))


class Stream:
    def __init__(self, response):
        self.response = response
        self._messages = messages(response.iter_lines())

    def next(self):
        return next(self._messages)

    def until(self, wanted):
        """The data of each message, up to and including the first that `wanted` accepts."""
        seen = [self.next().data]
        while not wanted(seen[-1]):
            seen.append(self.next().data)
        return seen

    def rest(self):
        """The data of each message until the server ends the stream. A cut connection raises."""
        return [message.data for message in self._messages]


@contextmanager
def listening(player, path, *, url=None, last_id=None):
    """Open a stream as an EventSource does, on the player's own server unless `url` is given."""
    headers = {"Accept": "text/event-stream"}
    if player.token:
        headers["Authorization"] = f"Bearer {player.token}"
    if last_id is not None:
        headers["Last-Event-ID"] = str(last_id)
    with (
        http_client(timeout=PATIENCE_SECONDS) as client,
        client.stream("GET", f"{url or player.url}{PREFIX}{path}", headers=headers) as response,
    ):
        assert response.status_code == 200, response.read()
        assert response.headers["Content-Type"] == "text/event-stream"
        yield Stream(response)
