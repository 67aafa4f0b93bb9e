"""What Apple's and the other push services ask of a sender."""

from datetime import timedelta

import pytest

from games.notices.turns import YourTurn
from notices import push_services
from tests.support.clients import Game, ok
from tests.support.push import pushed
from tests.support.push_service import APPLE


@pytest.fixture
def safari(game, push_service, dns, settings):
    dns[APPLE] = ["127.0.0.1"]
    settings.CONTACT = "ops@example.org"
    return push_service.subscribe(game.waiter, host=APPLE)


def problems(player):
    return [row["problem"] for row in player.everything("/me/push-subscriptions")]


@pytest.mark.parametrize(
    ("given", "contact"),
    [
        ({}, None),
        ({"CONTACT": "a@example.org", "PUBLIC_URL": "https://example.com"}, "mailto:a@example.org"),
        ({"CONTACT": "https://example.org/help"}, "https://example.org/help"),
        ({"PUBLIC_URL": "http://example.com:8000"}, "https://example.com"),
        ({"DEFAULT_FROM_EMAIL": "Dice <dice@example.net>"}, "mailto:dice@example.net"),
        ({"ALLOWED_HOSTS": ["*", "[::1]", ".example.com"]}, "https://example.com"),
        ({"PUBLIC_URL": "https://localhost"}, None),
        ({"PUBLIC_URL": "https://192.168.1.20"}, None),
        ({"PUBLIC_URL": "https://laptop.local", "CONTACT": "a@b.invalid"}, None),
    ],
)
def test_the_contact_is_the_first_setting_with_a_public_domain(settings, given, contact):
    for name, value in given.items():
        setattr(settings, name, value)
    assert push_services.contact() == contact


def test_without_a_contact_safari_is_told_so_and_gets_push_once_there_is_one(
    game, safari, clock, settings
):
    player, settings.CONTACT = game.waiter, ""
    assert problems(player) == [str(push_services.NO_CONTACT)]
    ok(game.bid(1, 2))
    assert pushed(safari, clock) == []
    settings.CONTACT = "ops@example.org"
    assert problems(player) == [None]
    assert len(pushed(safari, clock, hours=20)) == 1


def test_a_refused_push_is_a_problem_until_one_gets_through(game, push_service, clock):
    player = game.waiter
    phone = push_service.subscribe(player, 403)
    ok(game.bid(1, 2))
    pushed(phone, clock)
    assert "HTTP 403" in problems(player)[0]
    pushed(phone, clock, hours=20)
    assert problems(player) == [None]


def test_safari_gets_a_games_next_push_only_once_it_can_close_the_last(game, safari, cy, clock):
    player, rival = game.waiter, game.mover
    ok(game.bid(1, 2))
    assert len(pushed(safari, clock)) == 1
    ok(game.resign(rival))
    other = Game(player, cy)
    assert [data["tag"] for data in pushed(safari, clock, seconds=25)] == [f"game:{other.id}"]
    assert [data["tag"] for data in pushed(safari, clock, seconds=10)] == [f"game:{game.id}"]


def test_safari_is_not_kept_waiting_in_a_quick_game(safari, game, cy, clock):
    quick = Game(player := game.waiter, cy, clock={"turn_seconds": 60})
    for quantity in range(1, 5):
        ok(quick.bid(quantity, 2))
        if quick.mover is player:
            assert len(pushed(safari, clock)) == 1


@pytest.mark.parametrize(("left", "ttl"), [(timedelta(), "1"), (timedelta(days=40), "2419200")])
def test_the_ttl_is_one_that_every_service_takes(game, safari, clock, monkeypatch, left, ttl):
    monkeypatch.setattr(YourTurn, "expires", lambda kind, row: clock.now() + left)
    ok(game.bid(1, 2))
    pushed(safari, clock)
    assert safari.pushes[0].headers["TTL"] == ttl
