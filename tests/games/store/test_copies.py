"""A move may be worked out on a remembered game and token. No player can tell that it was."""

import random
from datetime import timedelta
from uuid import UUID

import pytest
from django.db.models import F
from django.utils import timezone

from games import models, store
from games.engine.rules import PRESETS
from games.services import refereeing
from games.store import copies
from notices.models import Delivery
from players.models import Player as Account
from players.models import Rating, Token
from tests.support.clients import PASSWORD, Game, Player, ok, refused
from tests.support.operators import operator

pytestmark = [pytest.mark.sqlite, pytest.mark.django_db(transaction=True)]


def warmed(first, second, **setup):
    """A game and its mover and waiter, with the game and both tokens remembered."""
    game = Game(first, second, **setup)
    mover, waiter = game.mover, game.waiter
    ok(game.bid(1, 2, mover))
    ok(game.bid(2, 2, waiter))
    assert UUID(game.id) in copies._kept
    return game, mover, waiter


def columns(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def rows_of(table):
    rows = [table.game, table.round, *table.seats]
    return [columns(row) for row in rows], table.bids, table.last_round, table.state


def some_move(legal, chance):
    plain = [{"type": name} for name in ("call", "exact", "pass") if legal[name]]
    if plain and not (legal["bids"] and chance.random() < 0.6):
        return chance.choice(plain)
    span = chance.choice(legal["bids"])
    return {"type": "bid", "quantity": span["min"], "face": span["face"]}


@pytest.mark.parametrize("preset", PRESETS)
def test_a_copy_holds_what_a_read_would(ann, bo, preset):
    game, chance = Game(ann, bo, rules={"preset": preset}), random.Random(preset)
    for _ in range(12):
        mover = game.mover
        view = ok(game.move(some_move(game.view(mover)["you"]["legal"], chance), mover))
        assert view == game.view(mover)
        if view["status"] != "active":
            break
        assert rows_of(copies._kept[UUID(game.id)]) == rows_of(store.load(UUID(game.id)))


def test_a_move_that_another_process_took_is_seen(ann, bo):
    game, mover, waiter = warmed(ann, bo)
    behind = store.load(UUID(game.id))
    ok(game.bid(3, 2, mover))

    copies.keep(behind)
    refused(game.bid(4, 2, mover), 409, "not_your_turn")
    behind = store.load(UUID(game.id))
    ok(game.bid(4, 2, waiter))
    copies.keep(behind)
    assert [bid["quantity"] for bid in ok(game.bid(5, 2, mover))["round"]["bids"]] == [*range(1, 6)]


def test_a_database_that_reached_the_same_revision_by_other_moves_is_read(ann, bo):
    game, mover, _ = warmed(ann, bo)
    models.Bid.objects.filter(quantity=2).update(quantity=6)
    models.Game.objects.update(clock_from=F("clock_from") + timedelta(milliseconds=1))
    refused(game.bid(3, 2, mover), 422, "illegal_move")


def test_a_repeat_takes_effect_once(ann, bo):
    game, mover, waiter = warmed(ann, bo)
    ok(game.bid(3, 2, mover, key="once"))
    assert len(ok(game.bid(3, 2, mover, key="once"))["round"]["bids"]) == 3
    ok(game.bid(4, 2, waiter))
    refused(game.bid(5, 2, mover, key="once"), 422, "idempotency_key_reused")


def test_a_copy_is_dropped_when_old_and_when_there_are_too_many(ann, bo, monkeypatch):
    monkeypatch.setattr(copies, "_kept", type(copies._kept)())
    monkeypatch.setattr(copies, "MOST_GAMES", 1)
    _, (game, mover, _) = warmed(ann, bo), warmed(ann, bo)
    assert list(copies._kept) == [UUID(game.id)]
    copies._kept[UUID(game.id)].read_at -= copies.KEPT_SECONDS + 1
    assert copies.take(UUID(game.id), UUID(mover.id)) is None


def test_an_old_copy_makes_way_though_nobody_asks_for_it(ann, bo, monkeypatch):
    monkeypatch.setattr(copies, "_kept", type(copies._kept)())
    copies._kept[UUID(warmed(ann, bo)[0].id)].read_at -= copies.KEPT_SECONDS + 1
    game, _, _ = warmed(ann, bo)
    assert list(copies._kept) == [UUID(game.id)]


@pytest.mark.parametrize(
    "edit",
    [
        lambda player: player.patch("/me", {"username": "renamed"}),
        lambda player: player.patch("/me", {"automated": True}),
        lambda player: player.put("/me/vacation", {"until": days_on(2)}),
        lambda player: player.patch("/me", {"time_zone": "UTC", "quiet_hours": hours_around_now()}),
    ],
    ids=["name", "automated", "vacation", "quiet hours"],
)
def test_a_change_to_the_rival_counts_from_the_next_move(ann, bo, edit):
    game, mover, waiter = warmed(ann, bo)
    ok(edit(waiter))
    view = ok(game.bid(3, 2, mover))
    assert view == game.view(mover)
    unusual = view["turn"]["quiet"] or view["turn"]["deadline"] is None
    card = next(seat["player"] for seat in view["seats"] if seat["player"]["id"] == waiter.id)
    assert unusual or card["automated"] or card["username"] == "renamed"


def days_on(days):
    return (timezone.now() + timedelta(days=days)).isoformat()


def hours_around_now():
    hour = timezone.now().hour
    return {"from": f"{(hour - 2) % 24:02}:00", "to": f"{(hour + 3) % 24:02}:00"}


def test_a_guest_who_keeps_their_account_is_shown_as_a_person(ann):
    guest = Player().signed_in(ok(Player().post("/guests"), 201))
    game, mover, _ = warmed(ann, guest)
    ok(guest.post("/me/password", {"username": "kept", "password": PASSWORD}))
    assert [seat["player"]["kind"] for seat in ok(game.bid(3, 2, mover))["seats"]] == ["person"] * 2


def test_a_new_webhook_or_browser_hears_of_the_next_move(ann, bo, push_service):
    game, mover, waiter = warmed(ann, bo)
    ok(waiter.post("/me/webhooks", {"url": "https://bot.example/"}), 201)
    ok(game.bid(3, 2, mover))
    assert Delivery.objects.filter(kind="your_turn", player=waiter.id).count() == 1

    assert models.Game.objects.get().tell_at is None
    push_service.subscribe(mover)
    ok(game.bid(4, 2, waiter))
    assert models.Game.objects.get().tell_at


def test_maintenance_stops_the_next_turns_clock(ann, bo):
    game, mover, _ = warmed(ann, bo)
    refereeing.pause_clocks(actor=operator("administrator").account, reason="Upgrade")
    assert ok(game.bid(3, 2, mover))["turn"]["deadline"] is None


def test_a_game_that_counts_time_used_is_always_read(ann, bo):
    game = Game(ann, bo, clock={"bank_seconds": 60})
    ok(game.bid(1, 2))
    assert UUID(game.id) not in copies._kept


# Each goes behind the server's back, so that only the save's own check can notice.
LOSSES = {
    "not_authenticated": (401, lambda id: Token.objects.filter(player=id).delete()),
    "suspended": (403, lambda id: Account.objects.filter(id=id).update(is_active=False)),
}


@pytest.mark.parametrize("code", LOSSES)
@pytest.mark.parametrize(
    "body",
    [
        {"type": "bid", "quantity": 3, "face": 2},
        {"type": "bid", "quantity": 1, "face": 2},
        {"type": "resign"},
        {"type": "nonsense"},
    ],
    ids=["legal", "illegal", "ending", "malformed"],
)
def test_a_token_that_is_no_longer_good_does_and_learns_nothing(ann, bo, code, body):
    game, mover, waiter = warmed(ann, bo, rated=True)
    before, (status, lose) = game.view(waiter), LOSSES[code]
    lose(mover.id)
    for _ in range(2):
        refused(game.move(body, mover), status, code)
    assert game.view(waiter) == before
    assert not Rating.objects.filter(games__gt=0)


def test_a_revoked_token_is_not_told_whether_a_game_exists(ann, bo):
    _, mover, _ = warmed(ann, bo)
    Token.objects.filter(player=mover.id).delete()
    refused(mover.post(f"/games/{UUID(int=7)}/moves", {"type": "call"}), 401, "not_authenticated")


def test_a_move_is_answered_in_the_language_last_chosen(ann, bo):
    game, mover, waiter = warmed(ann, bo)
    for quantity, chosen, spoken in ((3, "es", "es"), (5, None, "en")):
        ok(mover.patch("/me", {"language": chosen}))
        assert game.bid(quantity, 2, mover).headers["Content-Language"] == spoken
        ok(game.bid(quantity + 1, 2, waiter))
