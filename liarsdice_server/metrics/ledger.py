"""Sums that each process keeps in memory and, where there is a Redis, adds to it once a second."""

import os
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import orjson
import redis
from django.conf import settings

from liarsdice_server.db import redis_link
from liarsdice_server.process.background import Job, running

# A metric's name, then its label values.
Key = tuple[str, ...]

FLUSH_SECONDS = 1.0
# A killed process's gauges count for this much longer.
GAUGES_LAST_SECONDS = 10
SUMS, GAUGES, BATCH = "liarsdice:metrics:sums", "liarsdice:metrics:gauges", "liarsdice:metrics:from"

# A batch whose answer was lost is sent again, so each is numbered and added only once. Gauges are
# stamped by Redis's clock, as the machines' own may differ.
_FLUSH = """
if tonumber(redis.call('GET', KEYS[3]) or 0) < tonumber(ARGV[2]) then
  for i = 5, #ARGV, 2 do redis.call('HINCRBYFLOAT', KEYS[1], ARGV[i], ARGV[i + 1]) end
  redis.call('SET', KEYS[3], ARGV[2], 'EX', 86400)
end
redis.call('HSET', KEYS[2], ARGV[1], (redis.call('TIME')[1] + ARGV[3]) .. ' ' .. ARGV[4])
local now, gauges = tonumber(redis.call('TIME')[1]), redis.call('HGETALL', KEYS[2])
for i = 1, #gauges, 2 do
  if tonumber(string.match(gauges[i + 1], '%d+')) < now then
    redis.call('HDEL', KEYS[2], gauges[i])
  end
end
return redis.call('HVALS', KEYS[2])
"""


class Ledger:
    def __init__(self) -> None:
        self._name = os.urandom(8).hex()
        self._adding, self._flushing = threading.Lock(), threading.Lock()
        self._sums: defaultdict[Key, float] = defaultdict(float)
        self._gauges: defaultdict[Key, float] = defaultdict(float)
        self._batch: dict[Key, float] = {}
        self._batch_number = 0

    def add(self, key: Key, amount: float = 1) -> None:
        with self._adding:
            self._sums[key] += amount

    def move_gauge(self, key: Key, by: float) -> None:
        with self._adding:
            self._gauges[key] += by

    def flush(self) -> None:
        """While Redis is away the sums stay here, and are sent when it is back."""
        if self._sums or self._batch or self._gauges:
            redis_link.attempt(self._send)

    def totals(self) -> dict[Key, float] | None:
        """Return the totals of all processes, or None while Redis is away."""
        if settings.REDIS_URL:
            return redis_link.attempt(self._read)
        with self._adding:
            return {**self._sums, **self._gauges}

    def _send(self, client: redis.Redis) -> Any:
        """Send this process's sums and gauges, and return the gauges of every live process."""
        with self._flushing:
            with self._adding:
                gauges = orjson.dumps(list(self._gauges.items()))
                if not self._batch:
                    self._batch, self._sums = self._sums, defaultdict(float)
                    self._batch_number += 1
            pairs = [part for key, n in self._batch.items() for part in (orjson.dumps(key), n)]
            live = client.register_script(_FLUSH)(
                keys=[SUMS, GAUGES, f"{BATCH}:{self._name}"],
                args=[self._name, self._batch_number, GAUGES_LAST_SECONDS, gauges, *pairs],
            )
            self._batch = {}
            return live

    def _read(self, client: redis.Redis) -> dict[Key, float]:
        totals: defaultdict[Key, float] = defaultdict(float)
        for stamped in self._send(client):
            for key, level in orjson.loads(stamped.partition(b" ")[2]):
                totals[tuple(key)] += level
        for field, amount in client.hgetall(SUMS).items():
            totals[tuple(orjson.loads(field))] = float(amount)
        return totals


ledger = Ledger()


@contextmanager
def flushing_to_redis() -> Iterator[None]:
    """Flush once a second for as long as this lasts, and once more at its end."""
    flush = Job("flush_metrics", ledger.flush, FLUSH_SECONDS, queue=None, only_with_redis=True)
    try:
        with running([flush]):
            yield
    finally:
        ledger.flush()
