"""This process's Redis client, behind a breaker so that a dead Redis stalls almost nothing."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import NamedTuple, TypeVar

import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.exceptions import NoPermissionError
from redis.retry import Retry

from liarsdice_server.config import redis_address

T = TypeVar("T")

TIMEOUT_SECONDS = 0.25
REST_SECONDS = 2.0
# Whatever was refused is soon tried again, so a refusal older than this has been put right.
REFUSAL_SECONDS = 3.0
REPEAT_LOG_SECONDS = 60.0
SILENT = "Redis is not answering"
# Never set. Deleting it changes nothing, yet a replica refuses to, while it would publish and ping.
PROBE_KEY = "liarsdice:probe"

log = logging.getLogger("liarsdice.redis")
_resting_until = 0.0
_failure = SILENT
_refusal, _refused_until = "", 0.0
_quiet_until: dict[str, float] = {}


class Reading(NamedTuple):
    # `ok`, `down`, `limited` if our user lacks a right, or `unused` in the embedded set-up.
    state: str
    # For `down` and `limited`. It quotes no address or password, so anyone may see it.
    cause: str | None = None


@cache
def _client(url: str) -> redis.Redis:
    address = redis_address.parse(url)
    timeouts = {"socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}
    return redis.Redis.from_url(
        address.url,
        # One more try replaces a connection that a restart closed.
        retry=Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,)),
        **timeouts | address.tuning | address.tls,
    )


def channel() -> str:
    """Return the wake-up channel. It names the database, since all databases share channels."""
    db = redis_address.parse(settings.REDIS_URL).db if settings.REDIS_URL else 0
    return f"liarsdice:wake:{db}"


def attempt(action: Callable[[redis.Redis], T]) -> T | None:
    """Run the action, or give None if there is no Redis, it refuses, or it has just failed."""
    global _resting_until, _failure
    if not settings.REDIS_URL or time.monotonic() < _resting_until:
        return None
    try:
        return _on_primary(action)
    except redis.RedisError as error:
        if not note_refusal(error):
            _client.cache_clear()
            _resting_until, _failure = time.monotonic() + REST_SECONDS, _explain(error)
            log.warning(_failure, extra={"fields": {"cause": type(error).__name__}})
        return None


def _on_primary(action: Callable[[redis.Redis], T]) -> T:
    """Run the action, and reconnect once if a failover has left us talking to a replica."""
    try:
        return action(_client(settings.REDIS_URL))
    except redis.ReadOnlyError:
        _client.cache_clear()
        return action(_client(settings.REDIS_URL))


def note_refusal(error: BaseException) -> bool:
    """Return whether the error is about a missing right. If so, log it and note it."""
    global _refusal, _refused_until
    said, now = str(error), time.monotonic()
    in_script = "executing the script can't" in said or "ACL failure" in said
    if not (isinstance(error, NoPermissionError) or in_script):
        return False
    lacking = (
        f"the channel {channel()}, so news reaches players late. Grant it &liarsdice:*"
        if "channel" in said
        else "a command or key that the server needs. Grant it the documented rights"
    )
    _refusal, _refused_until = f"The Redis user may not use {lacking}", now + REFUSAL_SECONDS
    if now >= _quiet_until.get(_refusal, 0):
        _quiet_until[_refusal] = now + REPEAT_LOG_SECONDS
        log.warning(_refusal, extra={"fields": {"cause": said}})
    return True


def _explain(error: redis.RedisError) -> str:
    if isinstance(error, redis.AuthenticationError):
        return "Redis refuses the user or password in REDIS_URL"
    if isinstance(error, redis.ReadOnlyError):
        return "REDIS_URL leads to a read-only replica"
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "Redis's certificate is not trusted, or is for another host name"
    if "DB index" in str(error):
        return "Redis has no database with the number in REDIS_URL"
    return "Redis refuses commands" if isinstance(error, redis.ResponseError) else SILENT


def _probe(client: redis.Redis) -> object:
    client.delete(PROBE_KEY)
    # An empty message wakes nobody, and tries the right to the channel as a ping would not.
    return client.publish(channel(), "")


def reading() -> Reading:
    if not settings.REDIS_URL:
        return Reading("unused")
    answered = attempt(_probe) is not None
    if time.monotonic() < _refused_until and time.monotonic() >= _resting_until:
        return Reading("limited", f"{_refusal}.")
    return Reading("ok") if answered else Reading("down", f"{_failure}.")


def state() -> str:
    return reading().state
