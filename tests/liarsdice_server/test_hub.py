"""What a waiter keeps of its wake-ups, and the patrol that makes up for lost ones."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from liarsdice_server.http import hub
from liarsdice_server.http.waiting import Wait


def test_the_patrol_waits_until_the_server_has_room(monkeypatch):
    monkeypatch.setattr(hub, "PATROL_SECONDS", 0)

    async def watch():
        waiters, busy, now = hub.Hub(), asyncio.Lock(), asyncio.get_running_loop().time
        with waiters.waiter(Wait(["topic"], "ann")) as waiter:
            assert await waiter.woken(by=now())
            patrol = asyncio.create_task(waiters.patrol(busy.locked))
            async with busy:
                assert not await waiter.woken(by=now() + 5 * hub.PATROL_STEP_SECONDS)
            assert await waiter.woken(by=now() + 30)
            patrol.cancel()

    # A browser test may have left an event loop running in this thread.
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, watch()).result()


def test_news_stands_in_for_a_read_only_if_every_wake_up_brought_some():
    def after(*wakeups):
        for news in wakeups:
            waiter.wake(news)
        return waiter.take_news()

    waiter = hub.Waiter()
    assert after([1], [2, 3]) == (1, 2, 3)
    # The bare one may be the revoking of a token.
    assert after([4], None, [5]) is None
    assert after(*[[0]] * (hub.NEWS_KEPT + 1)) is None
    assert after([6]) == (6,)
