"""Each kind of push about a game: who gets it, what it says, and when quiet hours hold it."""

from datetime import UTC, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Game as GameRow
from games.notices import wording
from notices.channels.webhook import event_names
from notices.looks import Watchers
from notices.models import Delivery
from tests.support import mail, push
from tests.support.clients import Game, ok
from tests.support.matches import quick_match
from tests.support.push import pushed
from tests.support.routes import undone
from tests.support.secrecy import Viewer, overwrite_secrets

HOURS = 3600


@pytest.fixture
def phone(ann, push_service, clock):
    return push_service.subscribe(ann)


def said(shown):
    return [(data["title"], data["body"]) for data in shown]


def on_turn(player, other, **setup):
    """The player faces a bid of 4 fives."""
    game = Game(player, other, **setup)
    if game.mover is player:
        ok(game.bid(1, 2))
    ok(game.bid(4, 5))
    return game


def test_a_turn_says_the_bid_and_the_time_and_counts_the_games_that_wait(ann, bo, cy, phone, clock):
    on_turn(ann, cy)
    ok(on_turn(ann, cy).bid(5, 5))
    pushed(phone, clock)
    game = on_turn(ann, bo, clock={"turn_seconds": 6 * HOURS})
    assert pushed(phone, clock) == [
        {
            "title": "Your turn against bo",
            "body": "4 fives to you. 6 h left",
            "tag": f"game:{game.id}",
            "url": f"/#/games/{game.id}",
            "waiting": 2,
            "lang": "en",
            "reason": "notice_your_turn",
            "values": {"opponents": [{"username": "bo", "automated": False, "app": None}]},
            "body_reasons": [
                {
                    "reason": "notice_bid_to_you",
                    "values": {"bid": {"quantity": 4, "face": 5, "pure": False}},
                },
                {
                    "reason": "notice_time_left",
                    "values": {"seconds": pytest.approx(6 * HOURS, abs=60)},
                },
            ],
        }
    ]
    assert said(pushed(phone, clock, minutes=329, seconds=30)) == [
        ("Time is running out against bo", "4 fives to you. 30 min left")
    ]


def test_a_start_is_one_push_for_each_player(ann, bo, phone, push_service, clock):
    phones = {ann: phone, bo: push_service.subscribe(bo)}
    game = Game(ann, bo)
    pushed(phone, clock)
    opener, other = game.mover.username, game.waiter.username
    assert said(phones[game.mover].shown) == [
        (f"Your turn against {other}", "The game has started. You open. 24 h left")
    ]
    assert said(phones[game.waiter].shown) == [
        (f"Your game against {opener} has started", f"{opener} is to move.")
    ]


def test_the_opener_of_a_round_is_told_how_the_last_one_ended(ann, bo, phone, clock):
    game = on_turn(ann, bo)
    ok(game.bid(10, 6))
    GameRow.objects.get().rounds.update(hands=[[2] * 5, [6, 3, 3, 3, 3]])
    ok(game.call())
    [data] = pushed(phone, clock)
    assert data["body"] == "bo called 10 sixes, and the count was 1. You open. 24 h left"


def test_a_result_and_a_rematch_go_by_push_and_mail(ann, bo, cy, phone, clock):
    mail.confirm(ann)
    game = Game(ann, bo, cy)
    ok(game.resign(ann))
    ok(game.resign(cy))
    [(title, body)] = said(pushed(phone, clock, minutes=1))
    assert title.endswith("is over") and body == "bo won. Your place: 3 of 3."
    [message] = mail.send_due()
    assert f"{title}.\n{body}\n" in message.body
    ok(ann.patch("/me", {"push": {"invitations": False}, "mail": {"invitations": False}}))
    again = ok(bo.post(f"{game.path}/rematch"))
    [data] = pushed(phone, clock)
    assert (data["title"], data["url"]) == (
        "bo invites you to a rematch",
        f"/#/games/{again['id']}",
    )
    assert [each.subject for each in mail.send_due()] == [f"Liar's Dice: {data['title']}"]


def test_called_time_is_named_in_the_result(ann, bo, phone, clock):
    on_turn(bo, ann, clock={"turn_seconds": HOURS, "game_seconds": 60})
    [data] = pushed(phone, clock, seconds=62)
    assert data["body"] == "Time was called. You won."


def test_a_player_who_sat_out_the_time_is_told_that_they_stalled(ann, bo, phone, clock):
    on_turn(ann, bo, clock={"turn_seconds": HOURS, "game_seconds": 60})
    [data] = pushed(phone, clock, seconds=62)
    assert data["body"] == "Time was called, and you counted as stalling. bo won."


def test_an_invitation_is_pushed(ann, bo, phone, clock):
    game = Game(bo)
    ok(bo.post(f"{game.path}/invitations", {"username": "ann"}), 201)
    assert said(pushed(phone, clock)) == [("bo invites you to a game", "1 of 2 seats are taken.")]


def test_a_match_is_pushed_and_mailed_to_whoever_was_waiting(ann, bo, phone, clock):
    mail.confirm(ann)
    mail.confirm(bo)
    ok(bo.patch("/me", {"mail": {"turns": False}}))
    quick_match(ann, bo, turn_seconds=24 * HOURS)
    assert [data["title"] for data in pushed(phone, clock, minutes=2)] == [
        "Match found: you play bo"
    ]
    [message] = mail.send_due()
    assert message.subject == "Liar's Dice: Match found: you play bo"


def test_a_match_and_a_result_that_were_seen_are_not_mailed(ann, bo, clock):
    mail.confirm(ann)
    ok(ann.patch("/me", {"mail": {"turns": False}}))
    game, process = quick_match(ann, bo, turn_seconds=24 * HOURS), Watchers()
    with process.watching(ann.id, f"game:{game.id}"):
        for change in (lambda: None, lambda: ok(game.resign(bo))):
            change()
            clock.skip(minutes=2)
            process.report()
            assert mail.send_due() == []
    assert Delivery.objects.filter(result="The player has seen it").count() == 2


def test_a_start_is_mailed_only_after_a_long_wait(ann, bo, clock):
    for player in (ann, bo):
        mail.confirm(player)
        ok(player.patch("/me", {"mail": {"turns": False}}))
    Game(ann, bo)
    slow = Game(ann)
    clock.skip(hours=1)
    ok(slow.join(bo))
    clock.skip(minutes=2)
    [message] = mail.send_due()
    assert (message.to, slow.id in message.body) == ([f"{ann.id}@example.com"], True)
    assert message.subject == "Liar's Dice: Your game against bo has started"


def test_webhooks_hear_of_a_match_and_a_rematch_by_the_released_names(ann, bo, clock):
    ok(
        ann.post(
            "/me/webhooks", {"url": "https://bot.example/", "events": "invitation game_started"}
        ),
        201,
    )
    game = quick_match(ann, bo)
    ok(game.resign(bo))
    ok(bo.post(f"{game.path}/rematch"))
    heard = Delivery.objects.order_by("created_at").values_list("kind", flat=True)
    assert list(heard) == ["game_started", "invitation"]
    assert not {"rematch", "match_found"} & set(event_names())


@pytest.fixture
def night(ann, clock):
    """It is 23:30 in Tokyo, where ann is quiet until 07:00."""
    now = clock.now().astimezone(ZoneInfo("Asia/Tokyo"))
    clock.ahead += now.replace(hour=23, minute=30, second=0) + timedelta(days=1) - now
    mail.confirm(ann)
    ok(ann.patch("/me", {"push": {"starts": False}}))
    ok(
        ann.patch(
            "/me", {"time_zone": "Asia/Tokyo", "quiet_hours": {"from": "23:00", "to": "07:00"}}
        )
    )


def told(phone, clock, **duration):
    return len(pushed(phone, clock, **duration)), len(mail.send_due())


def test_a_turn_waits_for_the_morning_and_mail_gives_local_time(ann, bo, phone, night, clock):
    on_turn(ann, bo, clock={"turn_seconds": 2 * HOURS})
    assert told(phone, clock, minutes=3) == (0, 0)
    assert told(phone, clock, hours=7, minutes=26) == (0, 0)
    assert said(pushed(phone, clock, minutes=1)) == [
        ("Your turn against bo", "4 fives to you. 2 h left")
    ]
    [message] = mail.send_due()
    assert " 09:00 Asia/Tokyo." in message.body


@pytest.mark.parametrize(
    "pace",
    [
        {"turn_seconds": HOURS // 2},
        {"turn_seconds": 7 * HOURS, "quiet_hours": False},
        {"turn_seconds": 24 * HOURS, "game_seconds": 5 * HOURS},
    ],
)
def test_a_turn_that_would_run_out_first_does_not_wait(ann, bo, phone, night, clock, pace):
    on_turn(ann, bo, clock=pace)
    assert told(phone, clock, minutes=3) == (1, 1)


def test_ending_quiet_hours_lets_held_notices_go(ann, bo, phone, night, clock):
    on_turn(ann, bo)
    assert told(phone, clock, minutes=3) == (0, 0)
    ok(ann.patch("/me", {"quiet_hours": None}))
    assert told(phone, clock) == (1, 1)


@pytest.mark.parametrize("leaky", [False, True])
@pytest.mark.parametrize("hours", [0, 20])
def test_no_push_changes_with_the_secrets(
    ann, bo, phone, push_service, clock, monkeypatch, hours, leaky
):
    other = push_service.subscribe(bo)
    game = on_turn(ann, bo)
    clock.skip(hours=hours)
    now = (timezone.now() + timedelta(seconds=5)).astimezone(UTC)
    monkeypatch.setattr(timezone, "now", lambda: now)
    if leaky:
        monkeypatch.setattr(wording, "turn_at_a_glance", lambda table, _: str(table.round.hands))
    worlds = []
    for face, digit in ((1, "0"), (6, "f")):
        with undone():
            overwrite_secrets(game, Viewer(), face=face, digit=digit)
            phone.pushes, other.pushes = [], []
            push.send_due()
            worlds.append(phone.pushes + other.pushes)
    assert worlds[0]
    assert ([each.data for each in worlds[0]] != [each.data for each in worlds[1]]) == leaky


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_bid_is_three_round_trips_with_every_channel_in_use(ann, bo, push_service, clock):
    for player in (ann, bo):
        mail.confirm(player)
        push_service.subscribe(player)
        push_service.subscribe(player)
        ok(player.post("/me/webhooks", {"url": "https://bot.example/"}), 201)
    game = Game(ann, bo)
    mover, before = game.mover, Delivery.objects.count()
    with CaptureQueriesContext(connection) as queries:
        ok(game.bid(1, 2, mover))
    assert (len(queries), Delivery.objects.count() - before) == (3, 1)
    clock.skip(seconds=2)
    assert Delivery.objects.count() - before == 4
