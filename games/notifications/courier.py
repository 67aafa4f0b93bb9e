"""Carries the outbox to its channels, without ever waiting for a receiver.

Each webhook is a lane, and so is each player's mail. A lane has one message in flight, on a thread
of its own. A claim is only a lease, so what a dead process held falls due again by itself.
"""

import logging
import threading
from collections import deque
from collections.abc import Callable
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F, Window
from django.db.models.functions import Coalesce, Least, RowNumber
from django.utils import timezone

from games.notifications import attempts, mail, webhooks
from games.notifications.attempts import Attempt, Parcel
from liarsdice_server.background import Repeater
from liarsdice_server.db.connections import DATABASE_AWAY
from players.models import Delivery

log = logging.getLogger("liarsdice.courier")

LEASE = timedelta(seconds=20)
MOST_IN_FLIGHT = 200
# Retries start only below this, so that dead receivers, however many, leave room for fresh news.
ROOM_FOR_RETRIES = 100
# A row that is dropped frees its lane at once, so one call may claim several times.
MOST_CLAIMS = 10
# A leased row's `result`. It tells other processes that the lane is taken.
LEASED = "Under way"
OUR_FAULT = Attempt(False, "The server failed to send it")
LANE = Coalesce("webhook_id", "player_id")

CHANNELS: dict[str, Callable[[Delivery], Parcel | None]] = {
    Delivery.Channel.WEBHOOK: webhooks.prepare,
    Delivery.Channel.EMAIL: mail.prepare,
}


class Courier:
    def __init__(self) -> None:
        self._turn = threading.Condition()
        self._next_in_line = threading.Lock()
        self._lanes: set[UUID] = set()
        self._finished: deque[tuple[Delivery, Parcel, Attempt]] = deque()
        self._recorder: Repeater | None = None

    def deliver(self) -> None:
        """Start sending whatever is due, and return."""
        # One caller waiting is enough. More would tie up the threads that also run sweeps.
        if self._next_in_line.acquire(blocking=False):
            with self._turn:
                self._next_in_line.release()
                self._start_due()

    def drain(self, timeout: float = 30) -> None:
        """Wait until nothing is in flight, then give up the recording thread and its connection."""
        with self._turn:
            if not self._turn.wait_for(lambda: not self._lanes, timeout):
                raise TimeoutError(f"{len(self._lanes)} deliveries are still in flight.")
            recorder, self._recorder = self._recorder, None
        if recorder:
            recorder.stop()

    def _start_due(self) -> None:
        for _ in range(MOST_CLAIMS):
            started = [self._start(row) for row in _claim(self._lanes)]
            if all(started):
                return

    def _start(self, row: Delivery) -> bool:
        try:
            parcel = CHANNELS[row.channel](row)
            if parcel is None:
                Delivery.objects.filter(id=row.id, result=LEASED).update(result=row.result)
                return False
            if self._recorder is None:
                recorder = Repeater(self._record_outcomes, seconds=1)
                recorder.start()
                self._recorder = recorder
            threading.Thread(target=self._send, args=(row, parcel), daemon=True).start()
        except DATABASE_AWAY:
            raise
        except Exception:
            _log_failure(row)
            attempts.record([row], OUR_FAULT)
            return False
        self._lanes.add(_lane(row))
        return True

    def _send(self, row: Delivery, parcel: Parcel) -> None:
        try:
            attempt = parcel.send()
        except Exception:
            _log_failure(row)
            attempt = OUR_FAULT
        self._finished.append((row, parcel, attempt))
        if recorder := self._recorder:
            recorder.nudge()

    def _record_outcomes(self) -> None:
        if not self._finished:
            return
        # Held throughout, so that `drain` never sees the gap between a lane's two messages.
        with self._turn:
            try:
                for _ in range(len(self._finished)):
                    # Left in the queue until stored, so that it outlasts a database outage.
                    _record(*self._finished[0])
                    self._lanes.discard(_lane(self._finished.popleft()[0]))
                self._start_due()
            finally:
                self._turn.notify_all()


def _lane(row: Delivery) -> UUID:
    return row.webhook_id or row.player_id


def _claim(busy: set[UUID]) -> list[Delivery]:
    """Lease the first due row of each free lane. The rows come back as they were before."""
    now = timezone.now()
    leased = Delivery.objects.filter(
        due_at__gt=now, due_at__lte=now + 2 * LEASE, result__in=(LEASED, mail.SENDING)
    )
    due = list(
        Delivery.objects.filter(due_at__lte=now)
        .alias(lane=LANE)
        .exclude(lane__in=list(busy))
        .exclude(lane__in=leased.annotate(lane=LANE).values("lane"))
        .annotate(place=Window(RowNumber(), partition_by=F("lane"), order_by=("due_at", "id")))
        .filter(place=1)
        .order_by(Least("attempts", 1), "due_at")
        .values_list("id", "attempts")[: MOST_IN_FLIGHT - len(busy)]
    )
    heads = [
        id for n, (id, tried) in enumerate(due, len(busy)) if n < ROOM_FOR_RETRIES or not tried
    ]
    if not heads:
        return []
    with transaction.atomic():
        free = Delivery.objects.filter(id__in=heads, due_at__lte=now).order_by("due_at")
        rows = list(free.select_for_update(skip_locked=True))
        claimed = Delivery.objects.filter(id__in=[row.id for row in rows])
        claimed.update(due_at=now + LEASE, result=LEASED)
    return rows


def _record(row: Delivery, parcel: Parcel, attempt: Attempt) -> None:
    try:
        with transaction.atomic():
            parcel.record(attempt)
    except DATABASE_AWAY:
        raise
    except Exception:
        _log_failure(row)


def _log_failure(row: Delivery) -> None:
    log.exception("A delivery failed", extra={"fields": {"delivery": str(row.id)}})


_courier = Courier()
deliver, drain = _courier.deliver, _courier.drain
