"""What is counted as it happens. Recording touches only this process's memory."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate

from prometheus_client.metrics_core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)

from liarsdice_server.metrics.ledger import Key, ledger


@dataclass(frozen=True, slots=True)
class Instrument:
    name: str
    meaning: str
    labels: tuple[str, ...] = ()
    # Label values that show as zero before their first use, so that a rate sees that use.
    expected: tuple[Key, ...] = ()

    def _series(self, totals: Mapping[Key, float]) -> Iterator[tuple[Key, float]]:
        found = {key[1:]: value for key, value in totals.items() if key[0] == self.name}
        yield from sorted((dict.fromkeys(self.expected, 0.0) | found).items())


class Counter(Instrument):
    def count(self, *labels: str) -> None:
        ledger.add((self.name, *labels))

    def family(self, totals: Mapping[Key, float]) -> Metric:
        family = CounterMetricFamily(self.name, self.meaning, labels=self.labels)
        for labels, value in self._series(totals):
            family.add_metric(labels, value)
        return family


class Gauge(Instrument):
    def move(self, by: int, *labels: str) -> None:
        ledger.move_gauge((self.name, *labels), by)

    def family(self, totals: Mapping[Key, float]) -> Metric:
        family = GaugeMetricFamily(self.name, self.meaning, labels=self.labels)
        for labels, value in self._series(totals):
            family.add_metric(labels, value)
        return family


class Histogram(Instrument):
    BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 20.0, 60.0)
    BUCKETS = (*map(str, BOUNDS), "+Inf")

    def observe(self, seconds: float, *labels: str) -> None:
        ledger.add((self.name, *labels, self.BUCKETS[bisect_left(self.BOUNDS, seconds)]))
        ledger.add((self.name, *labels, "sum"), seconds)

    def family(self, totals: Mapping[Key, float]) -> Metric:
        parts: defaultdict[Key, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        for key, value in self._series(totals):
            parts[key[:-1]][key[-1]] = value
        family = HistogramMetricFamily(self.name, self.meaning, labels=self.labels)
        for labels, part in parts.items():
            counts = accumulate(part[bucket] for bucket in self.BUCKETS)
            family.add_metric(labels, list(zip(self.BUCKETS, counts, strict=True)), part["sum"])
        return family


REQUESTS = Counter("liarsdice_requests", "Requests answered.", ("method", "route", "status"))
LATENCY = Histogram(
    "liarsdice_request_seconds",
    "From a request's arrival to its answer, less any wait for news.",
    ("method", "route"),
)
MOVES = Counter(
    "liarsdice_moves",
    "Bids, calls and resignations saved.",
    ("by",),
    expected=(("player",), ("bot",), ("stand_in",)),
)
LATENESS = Histogram(
    "liarsdice_timeout_lateness_seconds",
    "From a deadline to the saving of its missed turn.",
    expected=(("sum",),),
)
WAITING = Gauge(
    "liarsdice_open_connections",
    "Clients that are waiting for news.",
    ("kind",),
    expected=(("stream",), ("long_poll",)),
)
ALL = (REQUESTS, LATENCY, MOVES, LATENESS, WAITING)
