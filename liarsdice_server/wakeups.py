"""Tells waiting clients, in this process and in others, that it is worth looking again.

A wake-up is a topic's name, and perhaps a copy of news that all who follow the topic may see. The
database has it too, so losing one delays a client and costs it nothing else.
"""

import asyncio
import os
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

import orjson
import redis.asyncio
from django.conf import settings
from django.db import transaction

from liarsdice_server import redis_link
from liarsdice_server.http.rendering import to_json

CHANNEL = "liarsdice:wake"
# A wake-up goes at once, and those that follow within this time share the next message.
GATHER_SECONDS = 0.02
PING_SECONDS = 5

# Each topic, with its news or None.
Wakeups = Mapping[str, Sequence[Any] | None]

# Called, on the publishing thread, with what is published in this process.
listeners: list[Callable[[Wakeups], None]] = []

_origin = os.urandom(8).hex()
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
    """A player's tokens or standing have changed."""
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


def _send_forever() -> None:
    while True:
        gathered = [_outgoing.get()]
        while not _outgoing.empty():
            gathered.append(_outgoing.get())
        redis_link.command("PUBLISH", CHANNEL, _origin + to_json(gathered).decode())
        time.sleep(GATHER_SECONDS)


async def relay(wake: Callable[[Wakeups], None]) -> None:
    """Pass on other processes' wake-ups for ever, reconnecting whenever Redis comes back."""
    while True:
        with suppress(redis.RedisError, OSError, ValueError):
            await _listen(wake)
        await asyncio.sleep(0.5)


async def _listen(wake: Callable[[Wakeups], None]) -> None:
    client = redis.asyncio.Redis.from_url(
        settings.REDIS_URL, decode_responses=True, socket_connect_timeout=1
    )
    async with client, client.pubsub() as subscription:
        await subscription.subscribe(CHANNEL)
        pinged = False
        while True:
            message = await subscription.get_message(timeout=PING_SECONDS)
            if message is None and pinged:
                return
            if pinged := message is None:
                await subscription.ping()
            elif message["type"] == "message" and not message["data"].startswith(_origin):
                for wakeups in orjson.loads(message["data"][len(_origin) :]):
                    wake(wakeups)
