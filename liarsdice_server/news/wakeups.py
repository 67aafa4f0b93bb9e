"""Tells waiting clients, in this process and in others, that it is worth looking again.

A wake-up is a topic's name, and perhaps a copy of news that all who follow the topic may see. The
database has it too, so losing one delays a client and costs it nothing else.

Every loss is noticed. A process that cannot reach Redis says so in the database, and one that dies
or freezes stops sending its pulse.
"""

import os
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from django.conf import settings
from django.db import transaction

from liarsdice_server.db import connections, redis_link
from liarsdice_server.hooks import Hook
from liarsdice_server.http.rendering import to_json

# Each topic has a channel of its own, whose name begins with this.
CHANNEL = redis_link.channel()
# Begins each message, so that a process can tell its own.
ORIGIN = os.urandom(8).hex().encode()
# A wake-up goes at once, and those that follow within this time share the next trip to Redis.
GATHER_SECONDS = 0.015
# Each server and worker sends its ORIGIN on CHANNEL itself this often.
PULSE_SECONDS = 1.0
# It begins with a write, because a replica would publish to its own subscribers alone.
PUBLISH_EACH = """
redis.call('DEL', KEYS[1])
for i = 1, #ARGV, 2 do redis.call('PUBLISH', ARGV[i], ARGV[i + 1]) end
return 1
"""

# Each topic, with its news or None.
Wakeups = Mapping[str, Sequence[Any] | None]

# Called, on the publishing thread, with what is published in this process.
listeners: list[Callable[[Wakeups], None]] = []

# Record that a wake-up was not sent, and return a value that changes with each such record.
record_loss: Hook[[], None] = Hook()
last_loss: Hook[[], object] = Hook()

_outgoing: SimpleQueue[Wakeups] = SimpleQueue()
_lost = threading.Event()
_sender = threading.Thread(target=lambda: _send_forever(), name="wakeups", daemon=True)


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
    """Wake whoever waits on these, once the transaction commits. Only a command waits for Redis."""
    transaction.on_commit(lambda: _publish({**dict.fromkeys(topics), **(news or {})}))


def wake_everyone() -> None:
    """Have every waiter look again, as after a loss. It is for rare news that concerns them all."""
    record_loss()


def _publish(wakeups: Wakeups) -> None:
    for listener in listeners:
        listener(wakeups)
    if _sender.ident:
        _outgoing.put(wakeups)
    elif not listeners and not _send([wakeups]):
        _lost.set()


def channel_of(topic: str) -> str:
    return f"{CHANNEL}:{topic}"


def start_sending() -> None:
    """Send wake-ups and a pulse from a thread, as a process that lasts must."""
    if settings.REDIS_URL and not _sender.ident:
        _sender.start()


def report_losses() -> None:
    """Tell the database if a wake-up could not be sent. A command does this as it ends."""
    if _lost.is_set():
        with suppress(*connections.DATABASE_AWAY):
            connections.drop_if_dead()
            record_loss()
            _lost.clear()


def _send_forever() -> None:
    pulse_at = 0.0
    while True:
        gathered = []
        with suppress(Empty):
            gathered.append(_outgoing.get(timeout=max(pulse_at - time.monotonic(), 0)))
            while True:
                gathered.append(_outgoing.get_nowait())
        if pulse := time.monotonic() >= pulse_at:
            pulse_at = time.monotonic() + PULSE_SECONDS
        if not _send(gathered, pulse=pulse) and gathered:
            _lost.set()
        if pulse:
            report_losses()
        time.sleep(GATHER_SECONDS)


def _send(gathered: list[Wakeups], *, pulse: bool = False) -> bool:
    """Return whether Redis took them."""
    pairs: list[str | bytes] = [CHANNEL, ORIGIN] if pulse else []
    for wakeups in gathered:
        for topic, news in wakeups.items():
            pairs += channel_of(topic), ORIGIN + to_json(news)
    return bool(
        redis_link.attempt(
            lambda client: client.eval(PUBLISH_EACH, 1, redis_link.PROBE_KEY, *pairs)
        )
    )
