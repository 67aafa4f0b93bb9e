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

from django.conf import settings

from liarsdice_server import redis_link
from liarsdice_server.problems import Problem

# A rate's name in settings.RATES, and whom it is counted against.
Charge = tuple[str, object]

LOCAL_BUCKETS = 50_000
SLACK_SECONDS = 0.001

SCRIPT = f"""
local clock = redis.call('TIME')
local now, wait, empty = clock[1] + clock[2] / 1e6, 0, {{}}
for i, key in ipairs(KEYS) do
  empty[i] = math.max(tonumber(redis.call('GET', key)) or 0, now) + ARGV[2 * i - 1]
  wait = math.max(wait, empty[i] - now - ARGV[2 * i] - {SLACK_SECONDS})
end
if wait > 0 then return math.ceil(wait) end
for i, key in ipairs(KEYS) do
  redis.call('SET', key, string.format('%.6f', empty[i]), 'EX', ARGV[2 * i])
end
return 0
"""


class Pour(NamedTuple):
    key: str
    seconds: float
    capacity: int


_buckets: OrderedDict[str, float] = OrderedDict()
_lock = threading.Lock()


def spend(*charges: Charge) -> None:
    """Count one request against every one of these rates, or against none and refuse it."""
    if wait := _pour(charges, 1):
        raise Problem("rate_limited", f"Slow down, and try again in {wait} s.", retry_after=wait)


def refund(*charges: Charge) -> None:
    _pour(charges, -1)


def require_quota(name: str, used: Callable[[], int], advice: str) -> None:
    """Refuse if the player already has all that settings.QUOTAS allows of something."""
    most = settings.QUOTAS[name]
    if settings.RATE_LIMITS and used() >= most:
        what = name.replace("_", " ")
        raise Problem("quota_reached", f"You may have at most {most} {what}. {advice}")


def _pour(charges: tuple[Charge, ...], units: int) -> int:
    """Seconds to wait, or 0 if it all fitted."""
    if not settings.RATE_LIMITS:
        return 0
    pours = []
    for name, subject in charges:
        rate = settings.RATES[name]
        pours.append(
            Pour(f"rate:{name}:{subject}", units * rate.seconds / rate.burst, rate.seconds)
        )
    keys = [pour.key for pour in pours]
    amounts = [amount for pour in pours for amount in pour[1:]]
    wait = redis_link.command("EVAL", SCRIPT, len(keys), *keys, *amounts)
    return wait if isinstance(wait, int) else _pour_locally(pours)


def _pour_locally(pours: list[Pour]) -> int:
    with _lock:
        now = time.monotonic()
        empty = {pour.key: max(_buckets.get(pour.key, now), now) + pour.seconds for pour in pours}
        wait = max(empty[pour.key] - now - pour.capacity - SLACK_SECONDS for pour in pours)
        if wait > 0:
            return math.ceil(wait)
        for key, moment in empty.items():
            _buckets[key] = moment
            _buckets.move_to_end(key)
        while len(_buckets) > LOCAL_BUCKETS:
            _buckets.popitem(last=False)
        return 0
