"""A process keeps the game that it last saved, and believes none of it until a save agrees."""

from contextlib import contextmanager
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import models
from games.store import copies
from notices.models import Delivery, PushSubscription
from players.models import Player as Account
from players.models import RatingChange, Token, Webhook
from tests.support.clients import Game, Player, ok, refused
from tests.support.oauth import App, bearer
from tests.support.service_apps import ServiceApp

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def statements(request):
    with CaptureQueriesContext(connection) as made:
        ok(request())
    return len(made)


def under_way(game):
    """Each has bid once, so both are remembered. Gives the one to move, and then the other."""
    mover, waiter = game.mover, game.waiter
    ok(game.bid(1, 2, mover))
    ok(game.bid(2, 2, waiter))
    return mover, waiter


@contextmanager
def on_another_process(game):
    ours = dict(copies._copies)
    copies._copies.clear()
    yield
    copies._copies.update(ours)


def test_a_bid_takes_two_round_trips_at_first_and_then_one(game):
    turns = enumerate([game.mover, game.waiter] * 3, 1)
    made = [statements(lambda n=n, p=p: game.bid(n, 2, p, key=str(n))) for n, p in turns]
    assert made == [2, 2, 1, 1, 1, 1]


def test_so_does_one_by_an_apps_token_at_a_managed_table(ann, bo, cy):
    member = ServiceApp.approved().member("U1")
    game = Game(cy, sit=False, max_seats=2, clock={"bank_seconds": 60})
    ok(game.join(member))
    ok(game.join(ann))
    ann.token = bearer(App(bo).tokens_for(ann, scope="play")).token
    mover, waiter = under_way(game)
    assert statements(lambda: game.bid(3, 2, mover)) == 1
    assert statements(lambda: game.bid(4, 2, waiter)) == 1


def test_every_answer_from_a_copy_is_what_a_read_would_give(ann, bo, cy):
    game = Game(ann, bo, cy, rules={"preset": "perudo", "dice": 2}, clock={"bank_seconds": 60})
    view = game.view()
    while view["status"] == "active":
        mover, bids = game.player_at(view["turn"]["seat"]), view["round"]["bids"]
        view = ok(game.call(mover) if len(bids) > 1 else game.bid(len(bids) + 1, 3, mover))
        assert view == game.view(mover)
    assert not any(str(id) == game.id for id in copies._copies)


def test_a_move_after_one_on_another_process_is_not_refused(game):
    mover, waiter = under_way(game)
    with on_another_process(game):
        ok(game.bid(3, 2, mover))
    assert statements(lambda: game.bid(4, 2, waiter)) == 2


def test_a_copy_that_is_behind_neither_takes_a_move_nor_words_a_refusal(game):
    mover, waiter = under_way(game)
    with on_another_process(game):
        ok(game.bid(3, 2, mover))
    refused(game.bid(3, 3, mover), 409, "not_your_turn")
    ok(game.bid(4, 2, waiter))
    with on_another_process(game):
        ok(game.call(mover))
        if game.mover is waiter:
            ok(game.bid(1, 2, waiter))
    # Too low to follow the copy's standing bid.
    ok(game.bid(2, 2, mover))


def test_a_standing_order_set_elsewhere_is_obeyed(game):
    mover, waiter = under_way(game)
    with on_another_process(game):
        ok(waiter.put(f"{game.path}/standing-order", {"call_at": {"2": 3}}))
    assert ok(game.bid(3, 2, mover))["last_round"]["standing_order"]


@pytest.mark.parametrize(
    "move",
    [{"type": "call"}, {"type": "resign"}, {"type": "bid", "quantity": 1, "face": 2}, {"a": 1}],
)
def test_a_revoked_token_stops_working_at_once(game, move):
    mover, waiter = under_way(game)
    before = game.view(waiter)
    Token.objects.filter(player=mover.id).delete()
    refused(game.move(move, mover), 401, "not_authenticated")
    assert game.view(waiter) == before


def test_a_revoked_token_gets_no_repeat_of_an_answer(game):
    mover, waiter = under_way(game)
    ok(game.bid(3, 2, mover, key="k"))
    ok(game.bid(4, 2, waiter))
    Token.objects.filter(player=mover.id).delete()
    refused(game.bid(3, 2, mover, key="k"), 401, "not_authenticated")


def test_a_suspended_player_ends_no_rated_game(ann, bo):
    game = Game(ann, bo, rated=True)
    mover, waiter = under_way(game)
    Account.objects.filter(id=mover.id).update(is_active=False)
    refused(game.resign(mover), 403, "suspended")
    assert game.view(waiter)["status"] == "active" and not RatingChange.objects.exists()


def test_a_change_to_a_player_counts_from_the_next_move(game):
    mover, waiter = under_way(game)
    ok(waiter.patch("/me", {"username": "renamed"}))
    seats = ok(game.bid(3, 2, mover))["seats"]
    assert "renamed" in [seat["player"]["username"] for seat in seats]

    Webhook.objects.create(player_id=mover.id, url="https://example.com/", events="your_turn")
    ok(game.bid(4, 2, waiter))
    assert Delivery.objects.filter(player=mover.id, kind="your_turn").count() == 1


def test_so_does_a_change_to_the_manager(ann, bo, cy):
    game = Game(cy, sit=False, max_seats=2)
    ok(game.join(ann))
    ok(game.join(bo))
    mover, _ = under_way(game)
    ok(cy.patch("/me", {"username": "renamed"}))
    assert ok(game.bid(3, 2, mover))["manager"]["username"] == "renamed"


def test_so_does_a_new_push_subscription(game):
    mover, waiter = under_way(game)
    PushSubscription.objects.create(player_id=waiter.id, sign_in=uuid4(), endpoint="https://a.test")
    ok(game.bid(3, 2, mover))
    assert Delivery.objects.filter(player=waiter.id, channel="push").count() == 1


def test_so_does_an_apps_webhook_as_it_is_added_changed_and_turned_off():
    app = ServiceApp.approved()
    game = Game(app.member("U1"), app.member("U2"))
    mover, waiter = under_way(game)

    def owed_after(quantity, player):
        ok(game.bid(quantity, 2, player))
        return Delivery.objects.filter(kind="your_turn").count()

    ok(app.post("/app/webhooks", {"url": "https://bot.example/", "events": ["game_over"]}), 201)
    assert owed_after(3, mover) == 0
    Webhook.objects.update(events="your_turn")
    assert owed_after(4, waiter) == 1
    Webhook.objects.update(disabled_at=timezone.now())
    assert owed_after(5, mover) == 1


def test_a_token_that_loses_its_scope_stops_working_at_once(game):
    mover, _ = under_way(game)
    Token.objects.filter(player=mover.id).update(scopes="read")
    refused(game.bid(3, 2, mover), 403, "insufficient_scope")


def test_a_save_from_a_copy_is_not_planned_afresh_each_time(ann, bo):
    game = Game(ann, bo, rules={"dice": 6})
    for quantity in range(1, 13):
        ok(game.bid(quantity, 2))
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT max(generic_plans) FROM pg_prepared_statements"
            " WHERE statement LIKE 'WITH guard%unnest%'"
        )
        assert cursor.fetchone()[0] > 0


def test_an_outage_since_the_copy_is_given_back(ann, bo):
    game = Game(ann, bo, clock={"turn_seconds": 60, "bank_seconds": 60})
    mover, _ = under_way(game)
    began = models.Game.objects.get().clock_from
    models.Outage.objects.create(cause="api", started_at=began, ended_at=timezone.now())
    ok(game.bid(3, 2, mover))
    assert [event["data"]["reason"] for event in game.events("deadline_extended")] == ["outage"]


def test_the_same_revision_reached_by_other_moves_is_not_the_same_game(game):
    mover, _ = under_way(game)
    models.Game.objects.update(clock_from=timezone.now())
    models.Bid.objects.filter(number=2).update(quantity=5)
    refused(game.bid(3, 2, mover), 422, "illegal_move")


def test_a_strangers_token_is_no_seat(game):
    under_way(game)
    refused(game.bid(3, 2, Player.registered()), 404, "not_found")
    refused(game.bid(3, 2, Player(token="nonsense")), 401, "not_authenticated")


def test_only_so_many_games_are_kept(ann, bo, monkeypatch):
    monkeypatch.setattr(copies, "MOST_GAMES", 2)
    copies._copies.clear()
    games = [Game(ann, bo) for _ in range(3)]
    for game in games:
        ok(game.bid(1, 2))
    assert [str(id) for id in copies._copies] == [game.id for game in games[1:]]


def test_a_prompt_move_leaves_the_wake_time_and_a_late_one_moves_it(game, time_machine):
    def wake_at():
        return models.Game.objects.get().wake_at

    first = wake_at()
    ok(game.bid(1, 2))
    assert wake_at() == first
    time_machine.move_to(timezone.now() + timedelta(hours=12))
    ok(game.bid(2, 2))
    assert wake_at() > first + timedelta(hours=11)
