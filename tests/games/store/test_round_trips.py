"""A move reads its token and its game at most once, and writes once, whoever must be told."""

from datetime import timedelta
from uuid import UUID

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import models, store
from games.store import copies
from notices.models import Delivery, Webhook
from tests.support.clients import Game, ok
from tests.support.service_apps import ServiceApp

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def statements(request):
    with CaptureQueriesContext(connection) as made:
        ok(request())
    return len(made)


def test_a_bid_reads_the_token_and_the_game_only_the_first_time(game):
    turns = enumerate([game.mover, game.waiter] * 2, 1)
    made = [statements(lambda n=n, p=p: game.bid(n, 2, p, key=str(n))) for n, p in turns]
    assert made == [3, 2, 1, 1]


def test_a_bid_after_the_rivals_through_another_process_reads_only_the_game(game):
    first, second = game.mover, game.waiter
    ok(game.bid(1, 2, first))
    behind = store.load(UUID(game.id))
    ok(game.bid(2, 2, second))
    copies.keep(behind)
    assert statements(lambda: game.bid(3, 2, first)) == 2


def test_an_ending_that_counts_for_nothing_is_saved_like_any_move(game):
    first, second = game.mover, game.waiter
    ok(game.bid(1, 2, first))
    ok(game.bid(2, 2, second))
    assert statements(lambda: game.resign(first)) == 1
    assert game.view()["status"] == "finished"


def test_the_answer_to_a_move_is_what_a_read_would_give(ann, bo, cy):
    game = Game(ann, bo, cy, rules={"preset": "perudo", "dice": 2}, clock={"bank_seconds": 60})
    view = game.view()
    while view["status"] == "active":
        mover, bids = game.player_at(view["turn"]["seat"]), view["round"]["bids"]
        view = ok(game.call(mover) if len(bids) > 1 else game.bid(len(bids) + 1, 3, mover))
        assert view == game.view(mover)


def test_a_change_to_an_apps_webhook_counts_from_the_next_move():
    app = ServiceApp.approved()
    game = Game(app.member("U1"), app.member("U2"))
    mover, waiter = game.mover, game.waiter

    def owed_after(quantity, player):
        ok(game.bid(quantity, 2, player))
        return Delivery.objects.filter(kind="your_turn").count()

    ok(app.post("/app/webhooks", {"url": "https://bot.example/", "events": ["game_over"]}), 201)
    assert owed_after(3, mover) == 0
    Webhook.objects.update(events="your_turn")
    assert owed_after(4, waiter) == 1
    Webhook.objects.update(disabled_at=timezone.now())
    assert owed_after(5, mover) == 1


def test_a_save_is_not_planned_afresh_each_time(ann, bo):
    game = Game(ann, bo, rules={"dice": 6})
    for quantity in range(1, 13):
        ok(game.bid(quantity, 2))
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT max(generic_plans) FROM pg_prepared_statements"
            " WHERE statement LIKE 'WITH guard%'"
        )
        assert cursor.fetchone()[0] > 0


def test_a_prompt_move_leaves_the_wake_time_and_a_late_one_moves_it(game, time_machine):
    def wake_at():
        return models.Game.objects.get().wake_at

    first = wake_at()
    ok(game.bid(1, 2))
    assert wake_at() == first
    time_machine.move_to(timezone.now() + timedelta(hours=12))
    ok(game.bid(2, 2))
    assert wake_at() > first + timedelta(hours=11)
