"""This process's Redis client, behind a breaker so that a dead Redis stalls almost nothing."""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

T = TypeVar("T")

TIMEOUT_SECONDS = 0.25
REST_SECONDS = 2.0

log = logging.getLogger("liarsdice.redis")
_resting_until = 0.0
_own = threading.local()


@cache
def _client(url: str) -> redis.Redis:
    return redis.Redis.from_url(
        url,
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
        # One more try replaces a connection that a restart closed.
        retry=Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,)),
    )


def attempt(action: Callable[[redis.Redis], T]) -> T | None:
    """Run the action, or give None if there is no Redis or it has just failed."""
    global _resting_until
    if not settings.REDIS_URL or time.monotonic() < _resting_until:
        return None
    try:
        return action(_client(settings.REDIS_URL))
    except redis.RedisError as error:
        _resting_until = time.monotonic() + REST_SECONDS
        log.warning("Redis is not answering", extra={"fields": {"cause": type(error).__name__}})
        return None


def command(*words: str | float) -> object:
    """`attempt` for the commands that every move sends. Each thread keeps a bare connection, which
    spares them the client's pool and bookkeeping."""

    def send(client: redis.Redis) -> object:
        if getattr(_own, "client", None) is not client:
            pool = client.connection_pool
            _own.client, _own.link = client, pool.connection_class(**pool.connection_kwargs)
        link = _own.link

        def exchange() -> object:
            link.send_command(*words)
            return link.read_response()

        return link.retry.call_with_retry(exchange, lambda error: link.disconnect())

    return attempt(send)


def state() -> str:
    """`ok`, `down`, or `unused` in the embedded set-up."""
    if not settings.REDIS_URL:
        return "unused"
    return "ok" if attempt(lambda client: client.ping()) else "down"
