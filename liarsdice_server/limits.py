"""Request rates and per-player quotas.

Each rate is a leaky bucket (GCRA), kept as the one moment at which it will be empty. Buckets live
in Redis; without it, or while it is down, each process keeps its own. The general rates, which
every request pays, are reported to Redis in batches while they are far from their limit.
"""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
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
# A process may let this share of a general rate's burst through before it tells Redis...
UNREPORTED_SHARE = 0.05
# ...unless it has seen the bucket fuller than this.
FAR_FROM_FULL = 0.5

# Each key has three arguments: the request's cost, the capacity, and earlier requests' cost.
SCRIPT = f"""
local clock = redis.call('TIME')
local now, wait, fullest, held = clock[1] + clock[2] / 1e6, 0, 0, {{}}
for i, key in ipairs(KEYS) do
  held[i] = math.max((tonumber(redis.call('GET', key)) or 0) - now, 0) + ARGV[3 * i]
  local over = held[i] + ARGV[3 * i - 2] - ARGV[3 * i - 1] - {SLACK_SECONDS}
  if over > wait then wait, fullest = over, i - 1 end
end
for i, key in ipairs(KEYS) do
  if wait == 0 then held[i] = held[i] + ARGV[3 * i - 2] end
  if wait == 0 or tonumber(ARGV[3 * i]) > 0 then
    local lasts = math.max(math.ceil(held[i]), 1)
    redis.call('SET', key, string.format('%.6f', now + held[i]), 'EX', lasts)
  end
  held[i] = math.ceil(held[i] * 1000)
end
return {{math.ceil(wait), fullest, held}}
"""


class BucketCost(NamedTuple):
    """What a request adds to one bucket, and the most that the bucket holds, both in seconds."""

    key: str
    seconds: float
    capacity: int


@dataclass(slots=True)
class Tab:
    """What this process knows of one general rate's bucket."""

    # By then, all that is noted here would have drained from the bucket.
    lapses_at: float
    unreported: float = 0
    # Until then the bucket is known to be filling up, so each request goes to Redis.
    exact_until: float = 0


_buckets: OrderedDict[str, float] = OrderedDict()
_tabs: OrderedDict[str, Tab] = OrderedDict()
_lock = threading.Lock()


def spend(*charges: Charge, requests: int = 1) -> None:
    """Count a request against every one of these rates, or against none and refuse it."""
    wait, fullest = _charge(_costs(charges, requests))
    if wait:
        advice = because(
            "too_fast",
            "Slow down, and try again in {seconds} s.",
            seconds=wait,
            limit=charges[fullest][0],
        )
        raise Problem("rate_limited", advice, retry_after=wait)


def spend_roughly(*charges: Charge) -> None:
    """Do as `spend` does, with no trip to Redis while the rates are far from their limits."""
    if not (settings.REDIS_URL and _put_on_tabs(_costs(charges, 1))):
        spend(*charges)


def refund(*charges: Charge) -> None:
    _charge(_costs(charges, -1))


def require_quota(name: str, used: Callable[[], int]) -> None:
    """Refuse if the player already has all that settings.QUOTAS allows of something."""
    most = settings.QUOTAS[name]
    if settings.RATE_LIMITS and used() >= most:
        raise Problem("quota_reached", quotas.reached(name, most))


def _costs(charges: tuple[Charge, ...], requests: int) -> list[BucketCost]:
    costs = []
    for name, subject in charges if settings.RATE_LIMITS else ():
        rate = settings.RATES[name]
        seconds = requests * rate.seconds / rate.burst
        costs.append(BucketCost(f"rate:{name}:{subject}", seconds, rate.seconds))
    return costs


def _put_on_tabs(costs: list[BucketCost]) -> bool:
    """Note the costs for a later trip, and return True, if every one of them can wait."""
    with _lock:
        now, tabs = time.monotonic(), []
        for cost in costs:
            tab = _tabs.get(cost.key)
            if tab is None or now > tab.lapses_at:
                tab = _tabs[cost.key] = Tab(now + cost.capacity)
            _tabs.move_to_end(cost.key)
            tabs.append(tab)
        while _tabs and (len(_tabs) > LOCAL_BUCKETS or now > next(iter(_tabs.values())).lapses_at):
            _tabs.popitem(last=False)
        for cost, tab in zip(costs, tabs, strict=True):
            room = cost.capacity * UNREPORTED_SHARE
            if now < tab.exact_until or tab.unreported + cost.seconds > room:
                return False
        for cost, tab in zip(costs, tabs, strict=True):
            tab.unreported += cost.seconds
        return True


def _charge(costs: list[BucketCost]) -> tuple[int, int]:
    """Return the seconds to wait, or 0 if every bucket had room, and which charge is the cause."""
    if not costs:
        return 0, 0
    outcome = redis_link.attempt(lambda client: _charge_in_redis(client, costs))
    return _charge_in_memory(costs) if outcome is None else outcome


def _charge_in_redis(client: redis.Redis, costs: list[BucketCost]) -> tuple[int, int]:
    with _lock:
        tabs = [_tabs.get(cost.key) or Tab(0) for cost in costs]
        amounts = []
        for cost, tab in zip(costs, tabs, strict=True):
            amounts += [cost.seconds, cost.capacity, tab.unreported]
            tab.unreported = 0
    keys = [cost.key for cost in costs]
    wait, fullest, held = client.register_script(SCRIPT)(keys=keys, args=amounts)
    now = time.monotonic()
    for cost, tab, milliseconds in zip(costs, tabs, held, strict=True):
        tab.lapses_at = now + cost.capacity
        tab.exact_until = now + milliseconds / 1000 - cost.capacity * FAR_FROM_FULL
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
