"""Tells waiting clients, in this process and in others, that it is worth looking again.

A wake-up is a topic's name, and perhaps a copy of news that all who follow the topic may see. The
database has it too, so losing one delays a client and costs it nothing else.
"""

import os
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from queue import SimpleQueue
from typing import Any

from django.conf import settings
from django.db import transaction

from liarsdice_server.db import redis_link
from liarsdice_server.http.rendering import to_json

# Each topic has a channel of its own, whose name begins with this.
CHANNEL = redis_link.channel()
# Begins each message, so that a process can tell its own.
ORIGIN = os.urandom(8).hex().encode()
# A wake-up goes at once, and those that follow within this time share the next trip to Redis.
GATHER_SECONDS = 0.005
# It begins with a write, because a replica would publish to its own subscribers alone.
PUBLISH_EACH = """
redis.call('DEL', KEYS[1])
for i = 1, #ARGV, 2 do redis.call('PUBLISH', ARGV[i], ARGV[i + 1]) end
"""

# Each topic, with its news or None.
Wakeups = Mapping[str, Sequence[Any] | None]

# Called, on the publishing thread, with what is published in this process.
listeners: list[Callable[[Wakeups], None]] = []

_outgoing: SimpleQueue[Wakeups] = SimpleQueue()
_sender_started = threading.Lock()


def game_topic(game_id: object) -> str:
    return f"game:{game_id}"


def talk_topic(game_id: object) -> str:
    return f"talk:{game_id}"


def player_topic(player_id: object) -> str:
    """Anything that concerns a player."""
    return f"player:{player_id}"


def access_topic(player_id: object) -> str:
    """A player's or a service app's tokens or standing have changed."""
    return f"access:{player_id}"


def publish(*topics: str, news: Wakeups | None = None) -> None:
    """Wake whoever waits on these, once the transaction commits. Never waits for Redis."""
    transaction.on_commit(lambda: _publish({**dict.fromkeys(topics), **(news or {})}))


def _publish(wakeups: Wakeups) -> None:
    for listener in listeners:
        listener(wakeups)
    if settings.REDIS_URL:
        _outgoing.put(wakeups)
        if _sender_started.acquire(blocking=False):
            threading.Thread(target=_send_forever, name="wakeups", daemon=True).start()


def channel_of(topic: str) -> str:
    return f"{CHANNEL}:{topic}"


def _send_forever() -> None:
    while True:
        gathered = [_outgoing.get()]
        while not _outgoing.empty():
            gathered.append(_outgoing.get())
        _send(gathered)
        time.sleep(GATHER_SECONDS)


def _send(gathered: list[Wakeups]) -> None:
    pairs = [
        part
        for wakeups in gathered
        for topic, news in wakeups.items()
        for part in (channel_of(topic), ORIGIN + to_json(news))
    ]
    redis_link.attempt(lambda client: client.eval(PUBLISH_EACH, 1, redis_link.PROBE_KEY, *pairs))
