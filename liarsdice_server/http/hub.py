"""The clients that are waiting on this process. They hold no thread and no database connection."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings

from liarsdice_server import quotas
from liarsdice_server.http.waiting import Wait
from liarsdice_server.metrics import instruments
from liarsdice_server.news.relay import Relay
from liarsdice_server.news.wakeups import Wakeups
from liarsdice_server.problems import Problem

# In case a wake-up was lost, every waiter looks again this often...
PATROL_SECONDS = 2.0
# ...unless that would be more than this many looks a second.
PATROL_RATE = 100
PATROL_STEP_SECONDS = 0.02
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

    async def woken(self, *, by: float) -> bool:
        """Sleep until woken, or until the loop's clock reaches `by`."""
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
        self._patrolled_at: OrderedDict[Waiter, float] = OrderedDict()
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
        self._patrolled_at[waiter] = self._loop.time()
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
        del self._patrolled_at[waiter]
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
        for waiter in self._patrolled_at:
            waiter.release()

    async def patrol(self, busy: Callable[[], bool]) -> None:
        """Wake each waiter in turn. Pause while `busy`, so that real news is served first."""
        while True:
            await asyncio.sleep(PATROL_STEP_SECONDS if self._patrolled_at else PATROL_SECONDS / 2)
            if busy():
                continue
            now = self._loop.time()
            for _ in range(round(PATROL_RATE * PATROL_STEP_SECONDS)):
                waiter, last = next(iter(self._patrolled_at.items()), (None, now))
                if waiter is None or now - last < PATROL_SECONDS:
                    break
                self._patrolled_at[waiter] = now
                self._patrolled_at.move_to_end(waiter)
                waiter.wake()
