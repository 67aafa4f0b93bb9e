"""Each notice is worded for its recipient when it is sent, and carries its reason."""

# ruff: noqa: RUF001

from email import message_from_bytes, policy

import orjson

from languages.messages import because
from notices.attempts import Outcome
from notices.channels import push, webhook
from notices.kinds import Words, all_kinds
from notices.models import Delivery
from tests.support import mail
from tests.support.clients import Game, ok
from tests.support.push import pushed
from tests.support.receivers import Receiver
from tests.support.tournaments import Event


def speak(player, language):
    ok(player.patch("/me", {"language": language}))


def facing_three_fives(player, other):
    game = Game(player, other, clock={"turn_seconds": 6 * 3600})
    if game.mover is player:
        ok(game.bid(1, 2))
    ok(game.bid(3, 5))
    return game


def test_a_push_is_in_the_language_that_its_reader_has_when_it_is_sent(
    ann, bo, push_service, clock
):
    phone = push_service.subscribe(ann)
    speak(bo, "zh-Hans")
    facing_three_fives(ann, bo)
    speak(ann, "es")
    [shown] = pushed(phone, clock)
    assert (shown["lang"], shown["title"]) == ("es", "Tu turno contra bo")
    assert shown["body"] == "Te toca responder a tres quinas. Tiempo restante: 6 h"
    assert shown["reason"] == "notice_your_turn"


def test_a_digest_is_in_its_readers_language_and_travels_as_ascii(ann, bo, cy, clock):
    mail.confirm(ann)
    speak(ann, "zh-Hans")
    speak(bo, "es")
    facing_three_fives(ann, bo)
    facing_three_fives(ann, cy)
    clock.skip(hours=1)
    [sent] = mail.send_due()
    written = sent.message().as_bytes()
    assert written.isascii()
    read = message_from_bytes(written, policy=policy.default)
    assert read["Content-Language"] == "zh-Hans"
    assert read["Subject"] in {
        f"大话骰：与{name}的对局轮到你了，另有1条通知" for name in ("bo", "cy")
    }
    assert read.get_content().startswith("ann，你好：\n")
    assert "与cy的对局轮到你了。\n请在" in read.get_content()


def test_a_push_too_long_for_its_values_goes_without_them(
    ann, bo, push_service, clock, monkeypatch
):
    phone = push_service.subscribe(ann)
    title = because("long", "{name}", name="骰" * push.MOST_BYTES)
    monkeypatch.setattr(all_kinds()["your_turn"], "words", lambda row: Words(title))
    facing_three_fives(ann, bo)
    [shown] = pushed(phone, clock)
    assert shown["title"].startswith("骰") and shown["reason"] is None


def test_a_webhook_gets_names_that_the_outbox_does_not_hold(ann, bo, settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    with Receiver() as receiver:
        receiver.subscribe(ann)
        facing_three_fives(ann, bo)
        row = Delivery.objects.filter(channel="webhook", kind="your_turn").first()
        [message] = webhook.prepare([row])
        webhook.record([Outcome(message.rows, message.send().result())])
        [news] = receiver.messages
    assert b'"bo"' not in orjson.dumps(row.data)
    assert news["reason"] == "notice_your_turn"
    assert news["values"] == {"opponents": [{"username": "bo", "automated": False, "app": None}]}


def test_titles_for_many_webhooks_take_one_query(ann, bo, cy, settings, django_assert_num_queries):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    ok(ann.post("/me/webhooks", {"url": "http://127.0.0.1/never-sent"}), 201)
    facing_three_fives(ann, bo)
    facing_three_fives(ann, cy)
    rows = list(Delivery.objects.filter(channel="webhook", kind="your_turn"))
    with django_assert_num_queries(1):
        titles = {str(title) for title in all_kinds()["your_turn"].titles(rows)}
    assert titles == {"Your turn against bo", "Your turn against cy"}


def test_a_tournament_invites_and_refuses_each_in_their_language(ann, bo, cy, push_service, clock):
    phone = push_service.subscribe(bo)
    speak(bo, "zh-Hans")
    speak(cy, "es")
    event = Event(ann, max_players=2)
    sent = ok(ann.post(f"{event.path}/invitations", {"usernames": "bo，cy、nadie"}))
    assert (sent["invited"], sent["unknown"]) == (["bo", "cy"], ["nadie"])
    assert [shown["title"] for shown in pushed(phone, clock)] == ["ann邀请你参加比赛"]
    ok(event.join(ann))
    ok(event.join(bo))
    view = ok(cy.get(event.path))
    assert view["refusal"] == "Las 2 plazas están ocupadas."
    assert view["refusal_reason"] == {"reason": "tournament_places_taken", "values": {"count": 2}}
