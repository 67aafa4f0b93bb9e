"""Request rates and per-player quotas.

Each rate is a leaky bucket (GCRA), kept as the one moment at which it will be empty. Buckets live
in Redis; without it, or while it is down, each process keeps its own.
"""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

import redis
from django.conf import settings

from languages.messages import because
from liarsdice_server import quotas
from liarsdice_server.db import redis_link
from liarsdice_server.problems import Problem

# A rate's name in settings.RATES, and whom it is counted against.
Charge = tuple[str, object]

LOCAL_BUCKETS = 50_000
SLACK_SECONDS = 0.001

SCRIPT = f"""
local clock = redis.call('TIME')
local now, wait, fullest, empty = clock[1] + clock[2] / 1e6, 0, 0, {{}}
for i, key in ipairs(KEYS) do
  empty[i] = math.max(tonumber(redis.call('GET', key)) or 0, now) + ARGV[2 * i - 1]
  local over = empty[i] - now - ARGV[2 * i] - {SLACK_SECONDS}
  if over > wait then wait, fullest = over, i - 1 end
end
if wait > 0 then return {{math.ceil(wait), fullest}} end
for i, key in ipairs(KEYS) do
  redis.call('SET', key, string.format('%.6f', empty[i]), 'EX', ARGV[2 * i])
end
return {{0, 0}}
"""


class BucketCost(NamedTuple):
    """What a request adds to one bucket, and the most that the bucket holds, both in seconds."""

    key: str
    seconds: float
    capacity: int


_buckets: OrderedDict[str, float] = OrderedDict()
_lock = threading.Lock()


def spend(*charges: Charge, requests: int = 1) -> None:
    """Count a request against every one of these rates, or against none and refuse it."""
    wait, fullest = _charge(charges, requests)
    if wait:
        advice = because(
            "too_fast",
            "Slow down, and try again in {seconds} s.",
            seconds=wait,
            limit=charges[fullest][0],
        )
        raise Problem("rate_limited", advice, retry_after=wait)


def refund(*charges: Charge) -> None:
    _charge(charges, -1)


def require_quota(name: str, used: Callable[[], int]) -> None:
    """Refuse if the player already has all that settings.QUOTAS allows of something."""
    most = settings.QUOTAS[name]
    if settings.RATE_LIMITS and used() >= most:
        raise Problem("quota_reached", quotas.reached(name, most))


def _charge(charges: tuple[Charge, ...], requests: int) -> tuple[int, int]:
    """Return the seconds to wait, or 0 if every bucket had room, and which charge is the cause."""
    if not settings.RATE_LIMITS:
        return 0, 0
    costs = []
    for name, subject in charges:
        rate = settings.RATES[name]
        seconds = requests * rate.seconds / rate.burst
        costs.append(BucketCost(f"rate:{name}:{subject}", seconds, rate.seconds))
    outcome = redis_link.attempt(lambda client: _charge_in_redis(client, costs))
    return _charge_in_memory(costs) if outcome is None else outcome


def _charge_in_redis(client: redis.Redis, costs: list[BucketCost]) -> tuple[int, int]:
    wait, fullest = client.register_script(SCRIPT)(
        keys=[cost.key for cost in costs],
        args=[amount for cost in costs for amount in (cost.seconds, cost.capacity)],
    )
    return wait, fullest


def _charge_in_memory(costs: list[BucketCost]) -> tuple[int, int]:
    with _lock:
        now = time.monotonic()
        empty = {cost.key: max(_buckets.get(cost.key, now), now) + cost.seconds for cost in costs}
        waits = [empty[cost.key] - now - cost.capacity - SLACK_SECONDS for cost in costs]
        if (wait := max(waits)) > 0:
            return math.ceil(wait), waits.index(wait)
        for key, moment in empty.items():
            _buckets[key] = moment
            _buckets.move_to_end(key)
        while len(_buckets) > LOCAL_BUCKETS:
            _buckets.popitem(last=False)
        return 0, 0
