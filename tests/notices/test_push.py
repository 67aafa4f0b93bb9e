"""The push channel: what a push service is sent, and what its answers lead to."""

from datetime import timedelta
from uuid import UUID

import pytest

from notices import attempts, courier, looks
from notices.channels import push
from notices.looks import Watchers
from notices.models import ApiProcess, Delivery, Look, PushSubscription
from players.models import Player as Account
from tests.support.clients import PASSWORD, Game, ok
from tests.support.oauth import App, bearer
from tests.support.push import pushed

pytestmark = pytest.mark.sqlite


@pytest.fixture
def table(game, clock):
    """One bid, by `other`, will make it the turn of `player`."""
    game.other, game.player = game.mover, game.waiter
    return game


@pytest.fixture
def phone(table, push_service):
    return push_service.subscribe(table.player)


def outcomes():
    rows = Delivery.objects.filter(channel="push").order_by("created_at")
    return list(rows.values_list("status", "result"))


def test_a_push_lasts_as_long_as_its_turn_and_replaces_the_games_last(table, phone, cy, clock):
    ok(table.bid(1, 2))
    pushed(phone, clock)
    pushed(phone, clock, hours=20)
    Game(table.player, cy)
    pushed(phone, clock)
    turn, reminder, elsewhere = phone.pushes
    assert [int(p.headers["TTL"]) for p in (turn, reminder)] == pytest.approx(
        [86400, 14400], abs=60
    )
    assert turn.headers["Urgency"] == "high"
    assert turn.headers["Topic"] == reminder.headers["Topic"] != elsewhere.headers["Topic"]
    assert turn.data["tag"] == reminder.data["tag"] != elsewhere.data["tag"]


@pytest.mark.django_db(transaction=True)
def test_the_courier_reaches_each_browser_though_one_fails(table, push_service, clock, monkeypatch):
    monkeypatch.setattr(attempts, "FIRST_RETRY", timedelta(minutes=2))
    broken, sound = push_service.subscribe(table.player, 503), push_service.subscribe(table.player)
    ok(table.bid(1, 2))
    clock.skip(seconds=push.WAIT.seconds)
    courier.deliver()
    courier.drain()
    assert (broken.attempts, len(sound.pushes)) == (1, 1)


@pytest.mark.parametrize(
    ("answer", "outcome", "subscribed"),
    [
        (404, "dropped", False),
        (410, "dropped", False),
        (406, "delivered", True),
        (429, "delivered", True),
        (500, "delivered", True),
        (403, "failed", True),
        (302, "failed", True),
    ],
)
def test_what_each_answer_leads_to(table, push_service, clock, answer, outcome, subscribed):
    phone = push_service.subscribe(table.player, answer)
    ok(table.bid(1, 2))
    assert pushed(phone, clock) == []
    assert len(pushed(phone, clock, seconds=5)) == (outcome == "delivered")
    assert (outcomes()[0][0], PushSubscription.objects.exists()) == (outcome, subscribed)


def test_a_retry_never_follows_a_newer_push_of_its_game(ann, bo, push_service, clock):
    phone = push_service.subscribe(ann, 503)
    ok(ann.patch("/me", {"push": {"turns": False}}))
    game = Game(ann, bo)
    if game.mover is bo:
        ok(game.bid(1, 2))
    pushed(phone, clock)
    Delivery.objects.filter(kind="game_started").update(due_at=clock.now() + timedelta(hours=21))
    assert len(pushed(phone, clock, hours=20)) == 1
    assert pushed(phone, clock, hours=2) == []
    assert outcomes()[0] == ("dropped", "A newer push takes its place")


@pytest.mark.parametrize(
    "change",
    [
        lambda table, phone: ok(table.bid(2, 2)),
        lambda table, phone: ok(table.player.patch("/me", {"push": {"turns": False}})),
        lambda table, phone: ok(table.player.delete(f"/me/push-subscriptions/{phone.id}"), 204),
        lambda table, phone: Account.objects.update(is_active=False),
        lambda table, phone: Account.objects.get(id=table.player.id).tokens.all().delete(),
    ],
    ids=["moved", "turned off", "unsubscribed", "suspended", "token gone"],
)
def test_a_stale_or_unwanted_push_is_dropped(table, phone, clock, change):
    ok(table.bid(1, 2))
    clock.skip(seconds=1.6)
    change(table, phone)
    assert pushed(phone, clock) == []
    assert outcomes()[0][0] == "dropped"


def test_the_address_is_checked_again_at_each_attempt(table, phone, clock, settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = False
    ok(table.bid(1, 2))
    assert pushed(phone, clock) == []
    assert outcomes() == [("pending", "receiver_not_public")]


def test_an_apps_subscription_outlasts_a_refresh_but_not_a_revocation(table, push_service, clock):
    app = App(table.other)
    tokens = app.tokens_for(table.player, scope="account")
    phone = push_service.subscribe(bearer(tokens))
    tokens = ok(app.refresh(tokens))
    ok(table.bid(1, 2))
    assert len(pushed(phone, clock)) == 1
    ok(app.post("revoke", token=tokens["access_token"]))
    assert not PushSubscription.objects.exists()


def test_a_subscription_is_exported_without_its_keys_and_erased(table, phone, screen):
    player, given = table.player, phone.to_json()
    export = player.get("/me/export")
    assert [row["endpoint"] for row in ok(export)["push_subscriptions"]] == [given["endpoint"]]
    assert given["keys"]["auth"] not in export.content.decode()
    with screen.open():
        screen.report()
    ok(player.delete("/me", {"password": PASSWORD}), 204)
    assert not (PushSubscription.objects.exists() or Look.objects.exists())


@pytest.fixture
def screen(table):
    """An API process, on which the player can open the table."""
    process = Watchers()
    process.open = lambda: process.watching(table.player.id, f"game:{table.id}")
    return process


def stay(screen, phone, clock, seconds):
    """What is pushed while the process goes on reporting."""
    shown = []
    for _ in range(seconds // 5):
        screen.report()
        shown += pushed(phone, clock, seconds=3)
    return shown


def test_a_turn_is_pushed_only_once_its_player_has_looked_away(table, phone, screen, clock):
    clock.stop()
    with screen.open():
        with screen.open():
            ok(table.bid(1, 2))
        assert stay(screen, phone, clock, 40) == []
    assert stay(screen, phone, clock, 15) == []
    assert len(stay(screen, phone, clock, 30)) == 1


def test_no_push_is_written_for_a_turn_that_is_played_promptly(table, phone, screen, clock):
    clock.stop()
    ok(table.bid(1, 2))
    clock.skip(seconds=1)
    ok(table.bid(2, 2))
    with screen.open():
        ok(table.bid(3, 2))
        assert stay(screen, phone, clock, 15) == []
        ok(table.bid(4, 2))
    clock.skip(minutes=1)
    assert outcomes() == []


def test_a_look_that_ended_before_the_turn_holds_nothing_back(table, phone, screen, clock):
    with screen.open():
        screen.report()
    clock.skip(seconds=1)
    ok(table.bid(1, 2))
    assert len(stay(screen, phone, clock, 10)) == 1


def test_a_look_at_another_table_holds_nothing_back(table, phone, screen, cy, clock):
    with screen.open():
        Game(table.player, cy)
        assert len(stay(screen, phone, clock, 5)) == 1


def test_an_ending_that_was_watched_is_never_pushed(table, phone, screen, clock):
    with screen.open():
        ok(table.resign(table.other))
    assert stay(screen, phone, clock, 40) == []
    assert outcomes() == [("dropped", "The player has seen it")]


def test_a_look_ends_with_the_process_that_held_it(table, phone, screen, clock):
    with screen.open():
        screen.report()
        clock.skip(seconds=1)
        ok(table.resign(table.other))
        assert pushed(phone, clock) == []
        assert len(pushed(phone, clock, seconds=looks.SILENCE.seconds)) == 1


def test_a_process_that_was_given_up_for_dead_reports_its_looks_again(screen, table, clock):
    with screen.open():
        screen.report()
        clock.ahead += looks.KEPT_FOR
        looks.forget_old()
        assert not ApiProcess.objects.exists()
        screen.report()
        assert looks.attention(UUID(table.player.id), f"game:{table.id}").looking


def test_a_look_whose_end_the_database_lost_does_not_last(screen, table, clock):
    with screen.watching(table.other.id, f"game:{table.id}"):
        with screen.open():
            screen.report()
        clock.ahead += looks.LINGER
        screen.report()
        Look.objects.update(ended_at=None)
        clock.ahead += looks.NAME_LASTS
        screen.report()
        ids = (UUID(table.player.id), UUID(table.other.id))
        assert [looks.attention(id, f"game:{table.id}").looking for id in ids] == [False, True]


def test_one_poll_after_another_costs_no_query(screen, clock, django_assert_num_queries):
    with screen.open():
        screen.report()
    with django_assert_num_queries(0):
        screen.report()
        with screen.open():
            screen.report()
