"""Carries the outbox to its channels, without ever waiting for a receiver.

Each webhook is a lane, as is each subscribed browser and each player's mail. A lane has one message
in flight. A claim is only a lease, renewed while it is in flight, so what a dead process held falls
due again by itself. One thread does all the database work, in rounds of many rows.
"""

import threading
import time
from collections import defaultdict, deque
from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial
from itertools import chain, islice
from uuid import UUID

from django.db import transaction

from liarsdice_server import timekeeping
from liarsdice_server.db.connections import DATABASE_AWAY
from liarsdice_server.process import open_files
from liarsdice_server.process.background import Repeater
from notices import attempts, claims
from notices.attempts import Attempt, Outcome, Outgoing
from notices.channels import CHANNELS
from notices.claims import Head, lane_of
from notices.models import Delivery

MOST_IN_FLIGHT = 4000
# Each is an open file. The rest are left for kept connections, and for the server's own clients.
SHARE_OF_FILES = 0.25
# Retries start only below this share, so that dead receivers, however many, leave room for news.
SHARE_FOR_RETRIES = 0.5
# Django's mail backends block, so each mail in flight takes a thread.
MOST_MAILS = 32
# Small, because news that falls due during a round waits for the next.
MOST_IN_A_ROUND = 100
SEARCH_SECONDS = 0.2
# With nothing in flight it searches for only so long after a tick, and so stops when ticks do.
AWAKE_SECONDS = 1.5


class Courier:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._rounds: Repeater | None = None
        self._ticks = self._ticks_served = 0
        self._ticked_at = self._searched_at = 0.0
        self._idle = True
        self._finished: deque[Outcome] = deque()
        # Only the thread of the rounds changes these.
        self._search = claims.Search()
        self._lanes: dict[UUID, Outgoing] = {}
        self._freed: set[UUID] = set()
        self._left_some = False
        self._renewed_at = timekeeping.now()

    def deliver(self) -> None:
        """Start sending whatever is due, and return at once."""
        with self._changed:
            if self._rounds is None:
                self._places = min(MOST_IN_FLIGHT, int(open_files.allow_many() * SHARE_OF_FILES))
                rounds = Repeater(self._deliver_round, SEARCH_SECONDS)
                rounds.start()
                self._rounds = rounds
            self._ticks += 1
            self._ticked_at, self._idle = time.monotonic(), False
            self._rounds.nudge()

    def drain(self, timeout: float = 30) -> None:
        """Wait until nothing is in flight, then give up the thread and its connection."""
        with self._changed:
            if not self._changed.wait_for(lambda: self._idle, timeout):
                raise TimeoutError(f"{len(self._lanes)} deliveries are still in flight.")
            rounds, self._rounds, self._ticked_at = self._rounds, None, 0.0
        if rounds:
            rounds.stop()

    def _deliver_round(self) -> None:
        with self._changed:
            ticks = self._ticks
            if self._idle and time.monotonic() - self._ticked_at > AWAKE_SECONDS:
                return
            self._idle = False
        self._renew_leases()
        self._record_outcomes()
        heads = self._heads(asked=ticks != self._ticks_served)
        chosen = self._choose(heads)
        self._left_some = len(chosen) < len(heads)
        self._start(claims.lease(chosen))
        again = bool(self._freed or (chosen and self._left_some))
        with self._changed:
            self._ticks_served = ticks
            self._idle = not (again or self._lanes or ticks != self._ticks)
            self._changed.notify_all()
        if again:
            self._nudge()

    def _nudge(self) -> None:
        if rounds := self._rounds:
            rounds.nudge()

    def _renew_leases(self) -> None:
        now = timekeeping.now()
        if abs(now - self._renewed_at) > claims.LEASE / 4:
            claims.renew(row for message in self._lanes.values() for row in message.rows)
            self._renewed_at = now

    def _record_outcomes(self) -> None:
        by_channel: defaultdict[str, list[Outcome]] = defaultdict(list)
        for _ in range(min(len(self._finished), claims.WINDOW)):
            outcome = self._finished.popleft()
            by_channel[outcome.rows[0].channel].append(outcome)
        try:
            for channel in list(by_channel):
                _record(channel, by_channel[channel])
                for outcome in by_channel.pop(channel):
                    lane = lane_of(outcome.rows[0])
                    del self._lanes[lane]
                    self._freed.add(lane)
        finally:
            # What could not be stored outlasts the database's outage.
            self._finished.extend(chain.from_iterable(by_channel.values()))
        if self._finished:
            self._nudge()

    def _heads(self, *, asked: bool) -> list[Head]:
        """Between searches, only lanes that have just come free are looked at."""
        freed, self._freed, now = self._freed, set(), time.monotonic()
        if asked or self._left_some or now - self._searched_at >= SEARCH_SECONDS:
            self._searched_at = now
            heads = self._search.heads(also=freed)
        else:
            heads = claims.heads_of(freed)
        return [head for head in heads if head.lane not in self._lanes]

    def _choose(self, heads: Sequence[Head]) -> list[Head]:
        """Choose what to send now. Retries go last, and the oldest and newest take turns."""
        from_both_ends = chain.from_iterable(zip(heads, reversed(heads), strict=True))
        in_turn = sorted(islice(from_both_ends, len(heads)), key=lambda head: head.attempts > 0)
        mails = sum(each.rows[0].channel == Delivery.Channel.EMAIL for each in self._lanes.values())
        chosen: list[Head] = []
        for head in in_turn:
            places = self._places * (SHARE_FOR_RETRIES if head.attempts else 1)
            if len(chosen) == MOST_IN_A_ROUND or len(self._lanes) + len(chosen) >= places:
                break
            if head.channel == Delivery.Channel.EMAIL:
                if mails >= MOST_MAILS:
                    continue
                mails += 1
            chosen.append(head)
        return chosen

    def _start(self, rows: Sequence[Delivery]) -> None:
        # Mail is the slowest to prepare, and its name sorts first.
        for channel in sorted({row.channel for row in rows}, reverse=True):
            its = [row for row in rows if row.channel == channel]
            with attempts.failing_alone(*its):
                for message in CHANNELS[channel].prepare(its):
                    with attempts.failing_alone(*message.rows):
                        sending = message.send()
                        self._lanes[lane_of(message.rows[0])] = message
                        sending.add_done_callback(partial(self._finish, message))
        self._freed.update(lane for lane in map(lane_of, rows) if lane not in self._lanes)

    def _finish(self, message: Outgoing, sending: Future[Attempt]) -> None:
        try:
            attempt = sending.result()
        except Exception:
            attempts.log_failure(message.rows)
            attempt = attempts.OUR_FAULT
        self._finished.append(Outcome(message.rows, attempt))
        self._nudge()


def _record(channel: str, outcomes: Sequence[Outcome]) -> None:
    try:
        with transaction.atomic():
            CHANNELS[channel].record(outcomes)
    except DATABASE_AWAY:
        raise
    except Exception:
        if len(outcomes) == 1:
            attempts.log_failure(outcomes[0].rows)
        else:
            for outcome in outcomes:
                _record(channel, [outcome])


_courier = Courier()
deliver, drain = _courier.deliver, _courier.drain
