"""Who is looking at what, so that nobody is told of something that is before their eyes.

Each API process counts its own waiting clients in memory, and reports changes to the database in
bulk, from a thread of its own. No request waits for that.
"""

import threading
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db import transaction

from liarsdice_server import timekeeping
from liarsdice_server.db.keys import ordered_uuid
from notices.models import ApiProcess, Look

# A process that holds any look reports at least this often, and is taken for dead after a silence.
HEARTBEAT, SILENCE = timedelta(seconds=5), timedelta(seconds=15)
# The gap between one long poll and the next, or a stream's reconnection, does not end a look.
LINGER = timedelta(seconds=3)
# Bounds the life of a look whose end was lost, as it can be in a failover.
NAME_LASTS = timedelta(minutes=10)
KEPT_FOR = timedelta(hours=1)

# A player's id, and a topic.
Watched = tuple[UUID, str]


class Watchers:
    """The clients that are looking at something through this process."""

    def __init__(self) -> None:
        self._rename()
        self._lock = threading.Lock()
        self._connections: Counter[Watched] = Counter()
        self._left_at: dict[Watched, datetime] = {}
        # Since the last report, which thus costs the same however many have been there all along.
        self._arrived: set[Watched] = set()
        self._reported_at = timekeeping.now()

    @contextmanager
    def watching(self, player_id: UUID, topic: str) -> Iterator[None]:
        watched = (player_id, topic)
        with self._lock:
            self._connections[watched] += 1
            self._left_at.pop(watched, None)
            self._arrived.add(watched)
        try:
            yield
        finally:
            with self._lock:
                self._connections[watched] -= 1
                if not self._connections[watched]:
                    del self._connections[watched]
                    self._left_at[watched] = timekeeping.now()

    def report(self) -> None:
        """Store who has arrived and left. If that fails, the next report includes them."""
        now = timekeeping.now()
        with self._lock:
            arrived, self._arrived = self._arrived, set()
            ended = {watched: at for watched, at in self._left_at.items() if now - at >= LINGER}
            anyone = self._connections or self._left_at
        changed = {watched for watched in arrived if watched not in self._reported} | ended.keys()
        if not (changed or (anyone and abs(now - self._reported_at) >= HEARTBEAT)):
            return
        if abs(now - self._named_at) >= NAME_LASTS:
            self._rename()
        try:
            self._store(changed, ended, now)
        except Exception:
            # It may have been stored all the same.
            self._rename()
            with self._lock:
                self._arrived |= arrived
            raise
        self._reported_at = now
        with self._lock:
            for watched, at in ended.items():
                del self._reported[watched]
                if self._left_at.get(watched) == at:
                    del self._left_at[watched]

    def _rename(self) -> None:
        """Start afresh as a new process. What the old one left open lapses with its silence."""
        self._id, self._named_at = uuid4(), timekeeping.now()
        # The open looks that the database has, by their ids.
        self._reported: dict[Watched, UUID] = {}

    @transaction.atomic
    def _store(self, changed: set[Watched], ended: dict[Watched, datetime], now: datetime) -> None:
        if not ApiProcess.objects.filter(id=self._id).update(reported_at=now):
            ApiProcess.objects.create(id=self._id, reported_at=now)
            self._reported = {}
            with self._lock:
                changed = changed.union(self._connections, self._left_at)
        rows = (
            Look(
                id=self._reported.setdefault(watched, ordered_uuid()),
                process_id=self._id,
                player_id=watched[0],
                topic=watched[1],
                ended_at=ended.get(watched),
            )
            for watched in changed
        )
        Look.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["id"], update_fields=["ended_at"]
        )


class Attention(NamedTuple):
    # As far as is known, the player is looking now.
    looking: bool
    # The last moment at which they are known to have been.
    last_at: datetime | None

    def since(self, moment: datetime) -> bool:
        return self.last_at is not None and self.last_at >= moment


def attention(player_id: UUID, topic: str) -> Attention:
    return attention_to([(player_id, topic)])[player_id, topic]


def attention_to(wanted: Collection[Watched]) -> dict[Watched, Attention]:
    looks = Look.objects.filter(
        player_id__in={player_id for player_id, _ in wanted},
        topic__in={topic for _, topic in wanted},
    )
    times: defaultdict[Watched, list[tuple[datetime | None, datetime]]] = defaultdict(list)
    for look in looks.values_list("player_id", "topic", "ended_at", "process__reported_at"):
        times[look[:2]].append(look[2:])
    alive = timekeeping.now() - SILENCE
    return {
        watched: Attention(
            looking=any(ended is None and reported > alive for ended, reported in times[watched]),
            last_at=max((ended or reported for ended, reported in times[watched]), default=None),
        )
        for watched in wanted
    }


def forget_old() -> None:
    long_ago = timekeeping.now() - KEPT_FOR
    Look.objects.filter(ended_at__lt=long_ago).delete()
    ApiProcess.objects.filter(reported_at__lt=long_ago).delete()
