"""The clients that are waiting on this process. They hold no thread and no database connection."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings

from liarsdice_server import quotas
from liarsdice_server.db.connections import DATABASE_AWAY
from liarsdice_server.http.waiting import Wait
from liarsdice_server.metrics import instruments
from liarsdice_server.news.relay import Relay
from liarsdice_server.news.wakeups import Wakeups
from liarsdice_server.problems import Problem

# How often to find out whether a wake-up has been lost.
PATROL_SECONDS = 2.0
# After a loss, this many waiters look again each second.
PATROL_RATE = 100
# A client that falls further behind than this catches up from the database.
NEWS_KEPT = 32


class Waiter:
    def __init__(self) -> None:
        self._woken = asyncio.Event()
        self._news: tuple[Any, ...] | None = ()
        # The client has left, or the server is stopping.
        self.released = False

    def wake(self, news: Sequence[Any] | None = None) -> None:
        if news is None or self._news is None or len(self._news) >= NEWS_KEPT:
            self._news = None
        else:
            self._news += tuple(news)
        self._woken.set()

    def take_news(self) -> Sequence[Any] | None:
        """Return the news of the wake-ups since the last call, or None if any came without."""
        news, self._news = self._news, ()
        return news

    def release(self) -> None:
        self.released = True
        self._woken.set()

    async def woken(self, *, by: float | None = None) -> bool:
        """Sleep until woken, or until the loop's clock reaches `by`."""
        if by is None:
            await self._woken.wait()
        else:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(by):
                    await self._woken.wait()
        woken = self._woken.is_set()
        self._woken.clear()
        return woken


class Hub:
    """Lives on the event loop; only `wake_from_thread` may be called from elsewhere."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._by_topic: dict[str, set[Waiter]] = {}
        # The first has gone longest without being patrolled.
        self._waiters: OrderedDict[Waiter, None] = OrderedDict()
        self._owners: Counter[str] = Counter()
        self._closed = False
        self.relay = Relay(self.wake)

    @contextmanager
    def waiter(self, wait: Wait) -> Iterator[Waiter]:
        most = settings.QUOTAS["waiting_connections"]
        if settings.RATE_LIMITS and self._owners[wait.owner] >= most:
            advice = quotas.reached("waiting_connections", most)
            raise Problem("rate_limited", advice, retry_after=5)
        waiter = Waiter()
        self._owners[wait.owner] += 1
        self._waiters[waiter] = None
        for topic in wait.topics:
            self._by_topic.setdefault(topic, set()).add(waiter)
        wakes_to_come = [self.relay.follow(topic) for topic in wait.topics]
        if self._closed:
            waiter.release()
        elif not any(wakes_to_come):
            # Something may have happened between the view's read and this moment.
            waiter.wake()
        kind = "stream" if wait.feed else "long_poll"
        instruments.WAITING.move(1, kind)
        try:
            yield waiter
        finally:
            instruments.WAITING.move(-1, kind)
            self._forget(waiter, wait)

    def _forget(self, waiter: Waiter, wait: Wait) -> None:
        del self._waiters[waiter]
        self._owners[wait.owner] -= 1
        if not self._owners[wait.owner]:
            del self._owners[wait.owner]
        for topic in wait.topics:
            self._by_topic[topic].remove(waiter)
            if not self._by_topic[topic]:
                del self._by_topic[topic]
                self.relay.unfollow(topic)

    def wake(self, wakeups: Wakeups) -> None:
        for topic, news in wakeups.items():
            for waiter in self._by_topic.get(topic, ()):
                waiter.wake(news)

    def wake_from_thread(self, wakeups: Wakeups) -> None:
        if any(topic in self._by_topic for topic in wakeups):
            self._loop.call_soon_threadsafe(self.wake, wakeups)

    def close(self) -> None:
        self._closed = True
        for waiter in self._waiters:
            waiter.release()

    async def patrol(
        self, *, busy: Callable[[], bool], last_loss: Callable[[], Awaitable[object]]
    ) -> None:
        """Have every waiter look again after a loss. Pause while `busy`, to serve real news first.

        With no loss, just one looks, which in the end finds even a change made by hand in SQL.
        """
        known: object = None
        while True:
            await asyncio.sleep(PATROL_SECONDS)
            missed = self.relay.may_have_missed_news()
            if not self._waiters:
                continue
            before = known
            with suppress(Problem, *DATABASE_AWAY):
                known = await last_loss()
            for _ in range(len(self._waiters) if missed or known != before else 1):
                while busy():
                    await asyncio.sleep(1 / PATROL_RATE)
                if waiter := next(iter(self._waiters), None):
                    self._waiters.move_to_end(waiter)
                    waiter.wake()
                await asyncio.sleep(1 / PATROL_RATE)
