"""What a waiter keeps of its wake-ups, and the patrol that makes up for lost ones."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from liarsdice_server.http import hub, keep_alive
from liarsdice_server.http.waiting import Wait


def run(coroutine):
    # A browser test may have left an event loop running in this thread.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(coroutine, 30)).result()


async def woken_by_patrols(losses, busy=lambda: False):
    """How many of 20 waiters look again after each patrol, which finds the next of `losses`."""
    waiters, counts, done = hub.Hub(), [], asyncio.Event()

    async def last_loss():
        counts.append(sum(waiter.take_news() is None for waiter in waiting))
        if len(counts) > len(losses):
            done.set()
            await asyncio.Future()
        return losses[len(counts) - 1]

    with ExitStack() as stack:
        waiting = [stack.enter_context(waiters.waiter(Wait(["a"], str(n)))) for n in range(20)]
        patrol = asyncio.create_task(waiters.patrol(busy=busy, last_loss=last_loss))
        await done.wait()
        patrol.cancel()
    return counts[1:]


@pytest.fixture
def quick_patrol(monkeypatch):
    monkeypatch.setattr(hub, "PATROL_SECONDS", 0)
    monkeypatch.setattr(hub, "PATROL_RATE", 1e6)


def test_all_waiters_look_again_after_a_loss_and_otherwise_just_one(quick_patrol):
    assert run(woken_by_patrols([None, "noon", "noon", "dusk"])) == [1, 20, 1, 20]


def test_the_patrol_waits_until_the_server_has_room(quick_patrol):
    answers = [False, True, True]
    assert run(woken_by_patrols([None], busy=answers.pop)) == [1] and not answers


def test_a_client_that_has_stopped_reading_holds_up_no_other_streams_comments(monkeypatch):
    monkeypatch.setattr(keep_alive, "ROUND_SECONDS", 0.01)

    async def hear_twice():
        heard = asyncio.Queue()
        stuck = {lambda message: asyncio.Future() for _ in range(20)}
        task = asyncio.create_task(keep_alive.run({*stuck, heard.put}))
        bodies = [(await heard.get())["body"] for _ in range(2)]
        task.cancel()
        return bodies

    assert run(hear_twice()) == [b": waiting\n\n"] * 2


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
