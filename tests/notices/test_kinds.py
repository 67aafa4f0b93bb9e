"""A kind is declared once, and every channel can carry it."""

from typing import TypedDict

import pytest

from notices import courier, outbox
from notices.channels import CHANNELS
from notices.kinds import NoticeKind, Words, all_kinds
from notices.models import Delivery
from players.models import Player as Account
from tests.support.clients import Game
from tests.support.mail import confirm, send_due
from tests.support.push import pushed
from tests.support.receivers import HOLD, Receiver
from tests.support.waiting import wait_until


class Prize(TypedDict):
    cup: str


class PrizeWon(NoticeKind):
    name = "prize_won"
    summary = "You won a prize"
    shape = Prize
    channels = tuple(CHANNELS)
    switch = "turns"

    def words(self, row):
        return Words(f"You won the {row.data['cup']}")

    def stale(self, row):
        return "It was withdrawn" if row.data["cup"] == "wooden spoon" else None


@pytest.fixture
def prizes(monkeypatch):
    monkeypatch.setitem(all_kinds(), PrizeWon.name, PrizeWon())
    return all_kinds()[PrizeWon.name]


def test_a_new_kind_travels_by_mail_and_webhook_with_no_other_change(ann, prizes, settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    confirm(ann)
    account = Account.objects.get(id=ann.id)
    with Receiver() as heard:
        heard.subscribe(ann)
        account.webhooks.update(events=prizes.name)
        for cup in ("gold cup", "wooden spoon"):
            outbox.send(prizes, account, {"cup": cup})
        for row in Delivery.objects.filter(channel="webhook").order_by("created_at"):
            assert CHANNELS["webhook"].prepare([row])[0].send().result().delivered
    assert [message["data"]["cup"] for message in heard.messages] == ["gold cup", "wooden spoon"]
    assert [mail.subject for mail in send_due()] == ["Liar's Dice: You won the gold cup"]
    assert Delivery.objects.get(status="dropped").result == "It was withdrawn"


def test_a_new_kind_travels_by_push_with_no_other_change(ann, prizes, push_service, clock):
    phone = push_service.subscribe(ann)
    for cup in ("🏆" * 2000, "wooden spoon"):
        outbox.send(prizes, Account.objects.get(id=ann.id), {"cup": cup})
    [data] = pushed(phone, clock)
    assert data["title"].startswith("You won the 🏆") and data["url"] == "/"


@pytest.mark.django_db(transaction=True)
def test_a_lease_leaves_the_last_result_as_it_was(ann, bo, settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    with Receiver(HOLD) as slow:
        slow.subscribe(ann, "game_started")
        Game(ann, bo)
        Delivery.objects.update(result="receiver_answered 500")
        courier.deliver()
        wait_until(lambda: slow.requests)
        assert Delivery.objects.values_list("lease", "result").get() == (
            "claimed",
            "receiver_answered 500",
        )
        slow.release.set()
        courier.drain()
    assert Delivery.objects.values_list("lease", "result").get() == (
        "none",
        "receiver_answered 204",
    )
