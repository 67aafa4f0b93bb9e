"""The order in which the sweep does its work, when one account has caused a great deal."""

from collections import Counter
from datetime import timedelta
from itertools import count
from types import SimpleNamespace
from uuid import uuid4

import pytest

from games.models import Game as GameRow
from games.services import bot_queue, deadlines
from games.services.bot_queue import Shares, Turn
from tests.support.clients import Game, ok
from tests.support.tournaments import Event


@pytest.fixture
def first_woken(clock, monkeypatch):
    """Sweeps, and gives the first games woken. Each takes 10 ms by the sweep's own clocks."""
    woken, ticks = [], count()
    stopwatch = SimpleNamespace(
        monotonic=lambda: len(woken) / 100, perf_counter=lambda: next(ticks) / 100
    )
    for module in (deadlines, bot_queue):
        monkeypatch.setattr(module, "time", stopwatch)
    monkeypatch.setattr(deadlines, "_shares", Shares())
    # No table may become overdue while a test is still setting up the others.
    monkeypatch.setattr(bot_queue, "LONGEST_WAIT", timedelta(minutes=5))

    def leave_due(game_id, act):
        woken.append(str(game_id))
        game = GameRow.objects.get(id=game_id)
        if game.seats.get(number=game.turn_seat).player.bot_level:
            GameRow.objects.filter(id=game_id).update(wake_at=clock.now())

    def sweep(games, seconds=1):
        monkeypatch.setattr(deadlines, "change", leave_due)
        monkeypatch.setattr(deadlines, "SWEEP_SECONDS", games / 100)
        clock.skip(seconds=seconds)
        return woken[:games]

    return sweep


def against_a_bot(player):
    """A game in which the player waits for a bot."""
    game = Game(player)
    if ok(player.post(f"{game.path}/bots", {"level": "easy"}))["turn"]["seat"] == 0:
        ok(player.post(f"{game.path}/moves", {"type": "bid", "quantity": 1, "face": 2}))
    return game.id


def tables_of_bots(organiser, tables):
    """Starts a tournament, and gives its games. The organiser has resigned from their own."""
    event = Event(organiser, [organiser], table_size=2)
    for _ in range(2 * tables + 1):
        ok(event.order("bots"))
    (own,) = [table for table in event.start().tables() if table.players]
    ok(own.resign(organiser))
    return {table.id for table in event.tables()} - {own.id}


def test_a_deadline_goes_first_and_then_a_person_who_waits(ann, bo, cy, first_woken):
    tables_of_bots(ann, 4)
    waiting, timed = against_a_bot(bo), Game(bo, cy, clock={"turn_seconds": 2})
    assert first_woken(3, seconds=2.5) == [timed.id, waiting, waiting]


def test_many_tables_earn_an_account_no_more_time_than_one(ann, bo, first_woken):
    for _ in range(5):
        against_a_bot(ann)
    single = against_a_bot(bo)
    assert first_woken(20).count(single) >= 7


def test_many_tournaments_earn_an_organiser_no_more_time_than_one(ann, bo, first_woken):
    many = set().union(*(tables_of_bots(ann, 1) for _ in range(3)))
    tables_of_bots(bo, 3)
    assert Counter(game in many for game in first_woken(24)) == {True: 12, False: 12}


def test_a_table_of_bots_is_not_put_off_for_ever(ann, bo, first_woken):
    unwatched = tables_of_bots(ann, 1)
    against_a_bot(bo)
    seconds = (bot_queue.LONGEST_WAIT + timedelta(seconds=1)).total_seconds()
    assert unwatched <= set(first_woken(2, seconds=seconds))


def test_tables_of_bots_take_only_one_thread(ann, bo, first_woken, monkeypatch):
    def sweep_meanwhile(due):
        monkeypatch.setattr(deadlines, "_claim", claim)
        assert first_woken(1) == []
        waiting = against_a_bot(bo)
        assert first_woken(1) == [waiting]
        return []

    tables_of_bots(ann, 2)
    claim = deadlines._claim
    monkeypatch.setattr(deadlines, "_claim", sweep_meanwhile)
    assert deadlines._play_bot_if_free(Turn(uuid4(), [], False), GameRow.objects, None) is False


def test_shares_are_of_time_and_not_of_moves():
    shares, slow, quick = Shares(), *(Turn(uuid4(), [uuid4()], True) for _ in range(2))
    served = Counter()
    for _ in range(50):
        turn = shares.next_of([slow, quick])
        shares.charge(turn, 4 if turn is slow else 1)
        served[turn is slow] += 1
    assert served[True] in range(9, 12)


def test_sitting_with_a_heavy_user_costs_nobody_their_place():
    heavy, light = uuid4(), uuid4()
    shares, own, shared = (
        Shares(),
        Turn(uuid4(), [heavy], True),
        Turn(uuid4(), [heavy, light], True),
    )
    shares.charge(own, 1)
    assert shares.next_of([own, shared]) is shared
