"""Deadlines and bots' moves, with and without a review of the longest game under way."""

import asyncio
import tempfile
import time
from statistics import median

from benchmarks.rig import RAISED_LIMITS, full_set_up, report
from benchmarks.tables import Table, bot_replies, deal, guests, timeout_lateness
from benchmarks.wire import Answer, Link
from games.engine.rules import MAX_SEATS
from tests.support.processes import Deployment
from tests.support.services import Postgres

# Every face can be bid at every quantity, and nothing cuts a round short.
LONGEST = {"dice": 6, "ones": "plain", "last_die": "none"}


async def measure(postgres: Postgres) -> None:
    with tempfile.TemporaryDirectory() as folder, Deployment(folder, env=RAISED_LIMITS) as embedded:
        print("Embedded")
        await _measure(embedded.start().port)
    with full_set_up(postgres) as full:
        print("With Postgres, Redis and one worker")
        await _measure(full.start().port)


async def _measure(port: int) -> None:
    link = Link(port)
    players = await guests(link, MAX_SEATS)
    longest = await _play_every_bid(link, await deal(link, players, rules=LONGEST))
    usual = await deal(link, players[:2])
    while usual.active:
        await usual.move(link)
    link.close()

    await _promptness(port, "with no review")
    began = time.perf_counter()
    await _ask(port, longest)
    await _promptness(port, "during it")
    _, seconds = await _wait_for(port, usual)
    report("  a two-player game's review, meanwhile", f"{seconds:.1f} s")
    overlapped = (await _ask(port, longest)).status == 202
    report("  the long review lasted through all that", "yes" if overlapped else "no", overlapped)
    review, _ = await _wait_for(port, longest)
    moves = len(review.body["moves"])
    report(f"  the review of {moves:,} moves", f"{time.perf_counter() - began:.0f} s")
    _, seconds = await _wait_for(port, longest)
    report("  fetching it again", f"{seconds:.2f} s")


async def _play_every_bid(link: Link, table: Table) -> Table:
    while table.active:
        bids, dice = table.view["round"]["bids"], table.view["round"]["dice_in_play"]
        face, quantity = divmod(len(bids), dice)
        bid = {"type": "bid", "quantity": quantity + 1, "face": face + 1}
        move = bid if face < 6 else {"type": "call"}
        table.view = await link.call("POST", f"{table.path}/moves", table.mover, move)
    return table


async def _promptness(port: int, when: str) -> None:
    for name, times, limit in (
        ("a timeout's lateness", await timeout_lateness(port), 2),
        ("a bot's reply", await bot_replies(port), 0.3),
    ):
        figure = f"median {median(times):.3f} s, worst of 40 {max(times):.3f} s"
        report(f"  {name} {when}", figure, max(times) < limit)


async def _ask(port: int, table: Table) -> Answer:
    link = Link(port)
    await link.send("GET", f"{table.path}/review", table.tokens[0])
    answer = await link.answer()
    link.close()
    if answer.status >= 300:
        raise RuntimeError(f"The review was refused: {answer.body}")
    return answer


async def _wait_for(port: int, table: Table) -> tuple[Answer, float]:
    began = time.perf_counter()
    while (answer := await _ask(port, table)).status == 202:
        await asyncio.sleep(0.2)
    return answer, time.perf_counter() - began
