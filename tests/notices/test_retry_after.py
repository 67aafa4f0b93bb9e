"""A receiver that asks for a pause gets one (RFC 9110, 10.2.3)."""

from datetime import timedelta

import pytest

from notices import courier
from notices.models import Delivery
from tests.support.clients import Game, ok
from tests.support.push import pushed
from tests.support.receivers import Receiver

HOUR = timedelta(hours=1)


@pytest.mark.parametrize(
    ("written", "seconds"),
    [
        ("3600", 3600),
        ("{:%a, %d %b %Y %H:%M:%S} GMT", 3600),
        ("{:%A, %d-%b-%y %H:%M:%S} GMT", 3600),
        ("{0:%a %b} {0.day:2} {0:%H:%M:%S %Y}", 3600),
        ("9" * 5000, 86400),
        *((useless, 2) for useless in ("0", "-5", "1e9", "²", "Sun, 06 Nov 1994 08:49:37 GMT")),
        ("Mon, 99 Nov 9999 08:49:37 GMT", 2),
    ],
    ids=lambda value: str(value)[:30],
)
def test_each_form_of_retry_after_is_read(game, push_service, clock, written, seconds):
    push_service.subscribe(game.waiter, (429, written.format(clock.now() + HOUR)))
    [phone] = push_service.browsers.values()
    ok(game.bid(1, 2))
    assert pushed(phone, clock) == []
    row = Delivery.objects.get(channel="push")
    assert (row.due_at - row.attempted_at).total_seconds() == pytest.approx(seconds, rel=0.05)


def test_a_pause_holds_back_later_pushes_to_that_browser_alone(ann, bo, push_service, clock):
    ok(ann.patch("/me", {"push": {"turns": False}}))
    busy, other = push_service.subscribe(ann, (406, "600")), push_service.subscribe(ann)
    for _ in range(2):
        ok(Game(ann, bo).resign(bo))
        pushed(busy, clock, minutes=1)
    assert (busy.attempts, len(other.pushes)) == (1, 2)
    assert len(pushed(busy, clock, minutes=10)) == 2


@pytest.mark.django_db(transaction=True)
def test_a_paused_webhook_gets_only_tests_and_then_the_rest_in_order(ann, bo, clock, settings):
    def heard_after(minutes):
        clock.ahead += timedelta(minutes=minutes)
        courier.deliver()
        courier.drain()
        return [message["data"].get("game_id", "test") for message in receiver.messages]

    settings.WEBHOOKS_ALLOW_PRIVATE = True
    with Receiver((503, "600")) as receiver:
        receiver.subscribe(ann, "game_started")
        first = Game(ann, bo).id
        assert heard_after(0) == [first]
        second = Game(ann, bo).id
        ok(ann.post(f"{receiver.path}/test"), 202)
        assert heard_after(9) == [first, "test"]
        assert heard_after(2) == [first, "test", first, second]
