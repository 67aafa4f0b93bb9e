"""Whoever loses a seat or a table while they are away is told, and told why."""

import pytest

from games.services import deadlines, matchmaking, refereeing
from notices.models import Delivery, Webhook
from players.models import Player as Account
from tests.support.clients import Game, ok
from tests.support.mail import send_due
from tests.support.matches import queue
from tests.support.push import pushed


@pytest.fixture(autouse=True)
def addresses(ann, bo, cy):
    for account in Account.objects.all():
        account.email, account.email_confirmed = f"{account.username}@example.org", True
        account.save()
        Webhook.objects.create(player=account, url="https://bot.example", events="seat_lost")


def mail_to(player, clock):
    clock.skip(seconds=31)
    sent = [mail for mail in send_due() if mail.to == [f"{player.username}@example.org"]]
    return " ".join(mail.body for mail in sent)


def hooked():
    return list(Delivery.objects.filter(channel="webhook").values_list("data", flat=True))


def miss_a_turn(clock):
    clock.skip(seconds=3602)
    deadlines.sweep()


def test_a_seat_lost_to_the_clock_is_told_on_every_channel(ann, bo, cy, clock, push_service):
    game = Game(ann, bo, cy, clock={"turn_seconds": 3600, "max_missed": 1})
    ok(game.bid(1, 2))
    late = game.mover
    phone = push_service.subscribe(late)
    miss_a_turn(clock)
    assert game.view()["status"] == "active"
    words = "You missed too many turns, and lost your seat. Your place: 3 of 3."
    assert [push["body"] for push in pushed(phone, clock)] == [words]
    assert words in mail_to(late, clock)
    [data] = hooked()
    assert (data["player_id"], data["because"], data["place"]) == (late.id, "forfeited", 3)


def test_a_removal_is_told_as_one_and_a_resignation_is_no_news(ann, bo, cy, clock):
    operator = Account.objects.create_user("op")
    ok(Game(ann, bo, cy).resign(cy))
    assert hooked() == []
    game = Game(ann, bo, cy)
    refereeing.remove_player(actor=operator, reason="x", game_id=game.id, player_id=account(bo).id)
    assert "You were removed from the game." in mail_to(bo, clock)
    assert [data["because"] for data in hooked()] == ["removed"]


def account(player):
    return Account.objects.get(id=player.id)


def test_a_forfeit_that_ends_the_game_is_told_with_the_result(ann, bo, clock):
    game = Game(ann, bo, clock={"turn_seconds": 3600, "max_missed": 1})
    ok(game.bid(1, 2))
    late, other = game.mover, game.waiter
    miss_a_turn(clock)
    assert f"lost your seat. {other.username} won." in mail_to(late, clock)
    assert hooked() == []


def test_a_table_that_closes_says_why(ann, bo, clock):
    game = Game(ann, bo, max_seats=3)
    ok(ann.post(f"{game.path}/cancel"))
    assert "Its host called it off." in mail_to(bo, clock)
    Game(ann, bo, max_seats=3)
    clock.skip(days=60)
    deadlines.sweep()
    assert "Its seats were not filled in time." in mail_to(bo, clock)


def test_a_search_for_a_slow_game_that_finds_nobody_says_so(ann, bo, clock):
    queue(ann, turn_seconds=86400)
    queue(bo, turn_seconds=30)
    clock.skip(days=8)
    matchmaking.match_all()
    [mail] = send_due()
    assert mail.to == ["ann@example.org"] and "found you no game" in mail.subject
