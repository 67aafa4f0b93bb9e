"""Brings other processes' wake-ups from Redis, for the topics that this one's clients wait on."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import orjson
import redis.asyncio
from django.conf import settings
from redis.asyncio.client import PubSub
from redis.exceptions import NoPermissionError

from liarsdice_server.config import redis_address
from liarsdice_server.db import redis_link
from liarsdice_server.news.wakeups import CHANNEL, ORIGIN, PULSE_SECONDS, Wakeups, channel_of

# Topics are given up only this often, so that one long poll after another costs Redis nothing.
TIDY_SECONDS = 2.0
SILENCE_SECONDS = 3 * TIDY_SECONDS
STOPPED_AFTER_SECONDS = 2 * PULSE_SECONDS


class Relay:
    """Lives on the event loop."""

    def __init__(self, wake: Callable[[Wakeups], None]) -> None:
        self._wake = wake
        self._wanted: set[str] = set()
        # Those that Redis has been asked for, or None while there is no connection.
        self._asked: set[str] | None = None
        self._to_ask: set[str] = set()
        self._changed = asyncio.Event()
        self._heard_at = 0.0
        # When each other process was last heard, by its origin.
        self._pulses: dict[bytes, float] = {}

    def follow(self, topic: str) -> bool:
        """Follow a topic, and return whether it will be woken when Redis confirms that."""
        self._wanted.add(topic)
        if self._asked is None or topic in self._asked:
            return False
        self._to_ask.add(topic)
        self._changed.set()
        return True

    def unfollow(self, topic: str) -> None:
        self._wanted.discard(topic)

    def may_have_missed_news(self) -> bool:
        """Return whether Redis is out of reach, or a process has stopped since the last call."""
        since = time.monotonic() - STOPPED_AFTER_SECONDS
        known, self._pulses = self._pulses, {o: at for o, at in self._pulses.items() if at > since}
        return len(self._pulses) < len(known) or bool(settings.REDIS_URL and self._asked is None)

    async def run(self) -> None:
        """Listen for ever, and reconnect whenever Redis comes back."""
        while True:
            try:
                await self._connect()
            except* (redis.RedisError, OSError, ValueError) as errors:
                redis_link.note_refusal(errors.exceptions[0])
            self._asked = None
            await asyncio.sleep(0.5)

    async def _connect(self) -> None:
        address = redis_address.parse(settings.REDIS_URL)
        options: dict[str, Any] = {"socket_connect_timeout": 1} | address.tuning | address.tls
        client = redis.asyncio.Redis.from_url(address.url, **options)
        async with client, client.pubsub() as link, asyncio.TaskGroup() as tasks:
            await _require_primary(client)
            await link.subscribe(CHANNEL)
            self._heard_at = time.monotonic()
            tasks.create_task(self._listen(link))
            tasks.create_task(_watch_for_failover(client))
            await self._keep_in_step(link)

    async def _keep_in_step(self, link: PubSub) -> None:
        asked = self._asked = set()
        self._to_ask, tidy_at = set(self._wanted), 0.0
        while True:
            self._changed.clear()
            fresh, self._to_ask = self._to_ask & self._wanted, set()
            if fresh:
                asked |= fresh
                await link.subscribe(*map(channel_of, fresh))
            if time.monotonic() >= tidy_at:
                tidy_at = time.monotonic() + TIDY_SECONDS
                if unwanted := asked - self._wanted:
                    asked -= unwanted
                    await link.unsubscribe(*map(channel_of, unwanted))
                if time.monotonic() - self._heard_at > SILENCE_SECONDS:
                    raise redis.TimeoutError
                await link.ping()
            with suppress(TimeoutError):
                async with asyncio.timeout(TIDY_SECONDS):
                    await self._changed.wait()

    async def _listen(self, link: PubSub) -> None:
        start = len(channel_of(""))
        async for message in link.listen():
            self._heard_at = time.monotonic()
            if message["type"] == "subscribe":
                self._wake({message["channel"][start:].decode(): None})
            elif message["type"] == "message":
                origin, news = message["data"][: len(ORIGIN)], message["data"][len(ORIGIN) :]
                if origin and origin != ORIGIN:
                    if news:
                        self._wake({message["channel"][start:].decode(): orjson.loads(news)})
                    else:
                        self._pulses[origin] = self._heard_at


async def _watch_for_failover(client: redis.asyncio.Redis) -> None:
    """A node that has become a replica keeps its subscribers, and tells them nothing of it."""
    while True:
        await asyncio.sleep(TIDY_SECONDS)
        await _require_primary(client)


async def _require_primary(client: redis.asyncio.Redis) -> None:
    # A user who may not write can still listen.
    with suppress(NoPermissionError):
        async with asyncio.timeout(SILENCE_SECONDS):
            await client.delete(redis_link.PROBE_KEY)
