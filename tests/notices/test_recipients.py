"""The database finds a notice's receivers as it writes the outbox."""

from uuid import UUID, uuid4

import pytest

from games import store
from games.engine.commands import PlaceBid, Play
from games.notices.searches import SEARCH_EXPIRED
from games.services.changes import commit
from liarsdice_server.process import background
from notices import outbox, recipients
from notices.models import Delivery, PushSubscription, Webhook
from players.models import Kind, Player
from tests.support.clients import ok

pytestmark = pytest.mark.sqlite


def add_webhook(player, events):
    return Webhook.objects.create(player_id=player.id, url="https://a.test/", events=events).id


def read_and_bid(game):
    table = store.load(UUID(game.id))
    table.apply(Play(table.game.turn_seat, PlaceBid(1, 2)))
    return table


def test_each_receiver_that_asks_for_a_notice_gets_a_row(game, clock):
    waiter = game.waiter
    hooks = {add_webhook(waiter, "your_turn"), add_webhook(waiter, "game_over your_turn")}
    add_webhook(waiter, "your_turn_soon game_over")
    add_webhook(game.mover, "your_turn")
    browser = PushSubscription.objects.create(player_id=waiter.id, sign_in=uuid4(), endpoint="a")
    assert commit(read_and_bid(game))
    clock.skip(seconds=2)
    owed = Delivery.objects.values_list("channel", "webhook", "subscription_id")
    expected = [("push", None, browser.id), *(("webhook", id, None) for id in hooks)]
    assert sorted(owed) == sorted(expected)


def test_a_move_that_loses_a_race_tells_nobody(game):
    add_webhook(game.waiter, "your_turn")
    first, second = read_and_bid(game), read_and_bid(game)
    assert commit(first) and not commit(second)
    assert Delivery.objects.count() == 1


def test_the_courier_is_woken_only_when_there_is_someone_to_tell(
    game, monkeypatch, django_capture_on_commit_callbacks
):
    def nudges_of_a_bid(quantity):
        nudged = []
        monkeypatch.setattr(background, "nudge", nudged.append)
        with django_capture_on_commit_callbacks(execute=True):
            ok(game.bid(quantity, 2))
        return len(nudged)

    add_webhook(game.mover, "your_turn")
    assert [nudges_of_a_bid(1), nudges_of_a_bid(2)] == [0, 1]


def test_the_courier_is_not_woken_for_a_push_that_must_wait(
    game, monkeypatch, django_capture_on_commit_callbacks
):
    PushSubscription.objects.create(player_id=game.waiter.id, sign_in=uuid4(), endpoint="a")
    nudged = []
    monkeypatch.setattr(background, "nudge", nudged.append)
    with django_capture_on_commit_callbacks(execute=True):
        ok(game.resign(game.mover))
    assert (Delivery.objects.get().kind, nudged) == ("game_over", [])


def test_an_account_that_has_just_closed_costs_the_others_no_notice(ann, bo, cy):
    players = list(Player.objects.filter(id__in=[ann.id, bo.id, cy.id]).order_by("username"))
    for player in players:
        add_webhook(player, SEARCH_EXPIRED.name)
    Player.objects.filter(id=bo.id).update(kind=Kind.DELETED)
    outbox.send_each(SEARCH_EXPIRED, [(player, {}) for player in players])
    assert {str(row.player_id) for row in Delivery.objects.all()} == {ann.id, cy.id}


def test_more_notices_than_one_statement_takes_are_all_saved(ann):
    add_webhook(ann, SEARCH_EXPIRED.name)
    player, count = Player.objects.get(id=ann.id), recipients.MOST_IN_A_STATEMENT // 2 + 1
    outbox.send_each(SEARCH_EXPIRED, [(player, {"n": n}) for n in range(count)])
    assert sorted(row.data["n"] for row in Delivery.objects.all()) == list(range(count))
