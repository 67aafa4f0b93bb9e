"""What the courier sends to a webhook, and when it gives up."""

from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.utils import timezone
from jsonschema import Draft202012Validator

from notices import attempts, courier
from notices.channels import webhook
from notices.models import Delivery
from players.models import Player as Account
from tests.support.clients import Game, ok
from tests.support.receivers import HOLD, Receiver
from tests.support.routes import undone
from tests.support.secrecy import Viewer, overwrite_secrets
from tests.support.waiting import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def receiver(settings, transactional_db, monkeypatch):
    # A retry falls due only when a test moves the clock on, however slowly it runs.
    monkeypatch.setattr(attempts, "FIRST_RETRY", timedelta(minutes=2))
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    with ExitStack() as stack:
        stack.callback(courier.drain)
        yield lambda *answers: stack.enter_context(Receiver(*answers))


def deliver():
    courier.deliver()
    courier.drain()


def disabled(player):
    return player.everything("/me/webhooks")[0]["disabled_reason"]


def test_a_game_is_told_in_order_and_as_documented(ann, bo, receiver, clock):
    heard = receiver().subscribe(ann)
    ok(ann.post(f"{heard.path}/test"), 202)
    game = Game(ann, bo, clock={"turn_seconds": 86400})
    if game.mover is bo:
        ok(game.bid(1, 2))
    clock.skip(hours=20)
    ok(game.resign(bo))
    deliver()
    kinds = [message["type"] for message in heard.messages]
    assert sorted(kinds[1:3]) == ["game_started", "your_turn"]
    assert [kinds[0], *kinds[3:]] == ["test", "deadline_near", "game_over"]
    assert heard.deliveries("status") == ["delivered"] * 5
    document = ok(ann.get("/openapi.json"))
    assert set(document["webhooks"]) == {*webhook.event_names(for_app=True), "test"}
    for message in heard.messages:
        body = document["webhooks"][message["type"]]["post"]["requestBody"]
        schema = body["content"]["application/json"]["schema"]
        Draft202012Validator(schema | {"components": document["components"]}).validate(message)


def test_no_payload_changes_with_the_secrets(ann, bo, receiver, monkeypatch):
    heard = [receiver().subscribe(player) for player in (ann, bo)]
    game = Game(ann, bo)
    deliver()
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(seconds=1))
    worlds = []
    for face, digit in ((1, "0"), (6, "f")):
        with undone():
            overwrite_secrets(game, Viewer(), face=face, digit=digit)
            ok(game.bid(1, 2))
            ok(game.bid(2, 2))
            ok(game.resign(bo))
            for each in heard:
                each.requests.clear()
            for row in Delivery.objects.filter(status="pending"):
                assert webhook.prepare([row])[0].send().result().delivered
            worlds.append(sorted(body for each in heard for _, body in each.requests))
    assert len(worlds[0]) == 4
    assert worlds[0] == worlds[1]


def test_a_day_of_failure_disables_a_webhook_until_a_test_arrives(ann, bo, receiver, clock):
    heard = receiver(500, 307, 500, 500).subscribe(ann, "game_started")
    Game(ann, bo)
    for hours, requests in ((0, 1), (0, 1), (23, 2), (2, 3)):
        assert not disabled(ann)
        clock.ahead += timedelta(hours=hours)
        deliver()
        assert len(heard.messages) == requests
    assert len(set(heard.ids)) == 1
    Game(ann, bo)
    for _ in range(2):
        assert "for a day" in disabled(ann)
        ok(ann.post(f"{heard.path}/test"), 202)
        deliver()
    assert not disabled(ann)
    assert heard.deliveries("status") == ["failed", "failed", "delivered"]


def test_one_lost_message_does_not_disable_a_working_webhook(ann, bo, receiver, clock):
    heard = receiver(500, 204, 500).subscribe(ann, "game_started")
    for _ in range(2):
        Game(ann, bo)
    deliver()
    clock.ahead += timedelta(hours=25)
    deliver()
    assert heard.deliveries("status") == ["failed", "delivered"]
    assert not disabled(ann)


def test_410_disables_a_webhook_and_drops_its_backlog(ann, bo, receiver):
    heard = receiver(410).subscribe(ann, "game_started")
    for _ in range(2):
        Game(ann, bo)
    deliver()
    assert heard.deliveries("status") == ["failed", "dropped"]
    assert "410" in disabled(ann)

    ok(ann.patch("/me", {"language": "es"}))
    [card] = ann.everything("/me/webhooks")
    assert card["disabled_reason"] == "El receptor respondió 410 Gone."
    assert card["disabled_because"] == {"reason": "receiver_gone", "values": {}}
    assert heard.deliveries("result") == ["HTTP 410", "El webhook está desactivado"]
    assert heard.deliveries("result_reason") == [
        {"reason": "receiver_answered", "values": {"status": 410}},
        {"reason": "webhook_disabled", "values": {}},
    ]


@pytest.mark.parametrize("state", [{"is_active": False}, {"kind": "deleted"}])
def test_a_suspended_or_closed_account_gets_nothing(ann, bo, receiver, state):
    heard = receiver().subscribe(ann)
    Game(ann, bo)
    Account.objects.filter(id=ann.id).update(**state)
    deliver()
    assert heard.requests == []
    assert set(Delivery.objects.values_list("status", flat=True)) == {"dropped"}


def test_the_address_is_checked_again_at_each_attempt(ann, bo, receiver, dns, settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = False
    heard = receiver()
    heard.url = f"http://bot.example:{heard.port}/"
    heard.subscribe(ann, "game_started")
    dns["bot.example"] = ["127.0.0.1"]
    Game(ann, bo)
    deliver()
    assert (heard.requests, heard.deliveries("result")) == ([], ["The address is not public"])


def test_a_bad_row_does_not_stop_the_rest(ann, bo, receiver):
    heard = receiver().subscribe(ann, "game_started")
    bad = Delivery.objects.create(player_id=bo.id, channel="pigeon", kind="your_turn")
    Game(ann, bo)
    deliver()
    bad.refresh_from_db()
    assert (bad.status, bad.attempts, len(heard.messages)) == ("pending", 1, 1)


def test_two_workers_never_share_a_webhook(ann, bo, receiver):
    slow = receiver(HOLD).subscribe(ann, "game_started")
    for _ in range(3):
        Game(ann, bo)
    courier.deliver()
    wait_until(lambda: slow.requests)
    other = courier.Courier()
    other.deliver()
    other.drain()
    assert len(slow.requests) == 1
    slow.release.set()
    courier.drain()
    assert slow.ids == slow.deliveries("id")


def test_retries_leave_room_for_fresh_news(ann, bo, receiver, monkeypatch):
    monkeypatch.setattr(courier, "MOST_IN_FLIGHT", 2)
    dead = receiver(*[HOLD] * 3)
    for _ in range(3):
        dead.subscribe(ann, "game_started")
    game = Game(ann, bo)
    Delivery.objects.update(attempts=1)
    courier.deliver()
    wait_until(lambda: dead.requests)
    quick = receiver().subscribe(bo, "game_over")
    ok(game.resign(ann))
    courier.deliver()
    wait_until(lambda: quick.requests)
    assert len(dead.requests) == 1
    dead.release.set()
    courier.drain()
    assert len(dead.requests) == 3
