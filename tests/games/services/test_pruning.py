"""What is deleted with age, and what never is."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session

from games.models import Invitation, Receipt
from games.services import pruning
from notices.models import Delivery
from players.models import Player as Account
from tests.support.clients import Game, Player, ok, refused

pytestmark = pytest.mark.sqlite


def guest():
    player = Player()
    return player.signed_in(ok(player.post("/guests"), 201))


def test_a_receipt_guards_retries_for_two_days_and_then_goes(ann, clock):
    def create():
        return ok(ann.post("/games", {"max_seats": 2}, key="once"), 201)["id"]

    first = create()
    clock.skip(hours=47)
    assert (pruning.prune(), create()) == ({}, first)
    clock.skip(hours=2)
    assert pruning.prune() == {"receipts": 1}
    assert create() != first


def test_a_run_is_bounded_and_the_next_one_carries_on(ann, clock, monkeypatch):
    monkeypatch.setattr(pruning, "MOST_BATCHES", 2)
    Receipt.objects.bulk_create(
        Receipt(player_id=ann.id, key=n, fingerprint=n, subject=n, created_at=clock.now())
        for n in range(2 * pruning.BATCH + 1)
    )
    clock.skip(days=3)
    assert [pruning.prune(), pruning.prune()] == [{"receipts": 2 * pruning.BATCH}, {"receipts": 1}]


def test_settled_deliveries_go_first_failures_later_and_pending_ones_never(ann, clock):
    for status in Delivery.Status:
        due_at = clock.now() if status == "pending" else None
        Delivery.objects.create(player_id=ann.id, channel="email", status=status, due_at=due_at)
    for days, left in [(6, Delivery.Status.values), (2, ["pending", "failed"]), (23, ["pending"])]:
        clock.skip(days=days)
        pruning.prune()
        assert {row.status for row in Delivery.objects.all()} == set(left)


def test_old_tickets_invitations_and_sessions_go_and_games_stay_whole(ann, bo, cy, clock):
    for player in (ann, bo):
        ok(player.post("/matchmaking", {"max_seats": 2}), 201)
    game = Game(ann)
    ok(ann.post(f"{game.path}/invitations", {"username": "cy"}), 201)
    ok(game.join(bo))
    game.finish()
    export = ok(ann.get(f"{game.path}/export"))
    for key, days in [("old", 14), ("new", 60)]:
        Session.objects.create(session_key=key, expire_date=clock.now() + timedelta(days=days))
    clock.skip(days=13)
    assert pruning.prune() == {}
    clock.skip(days=18)
    ok(ann.post(f"{Game(ann).path}/invitations", {"username": "cy"}), 201)
    assert pruning.prune() == {"tickets": 2, "invitations": 1, "sessions": 1}
    assert (Invitation.objects.count(), Session.objects.get().pk) == (1, "new")
    assert ok(ann.get(f"{game.path}/export")) == export


def test_only_guests_who_never_played_and_have_stayed_away_go(ann, bo, cy, clock):
    idle, left, returning, seated, talker = (guest() for _ in range(5))
    game = Game(ann, left, talker, max_seats=4)
    ok(talker.post(f"{game.path}/messages", {"text": "Back soon"}), 201)
    for player in (left, talker):
        assert player.post(f"{game.path}/leave").status_code < 300
    for player in (seated, bo):
        ok(game.join(player))
    ok(ann.post(f"{game.path}/start"))
    game.finish()
    export = ok(ann.get(f"{game.path}/export"))
    clock.skip(days=89)
    ok(returning.get("/me"))
    assert pruning.prune() == {}
    clock.skip(days=2)
    assert pruning.prune() == {"guests": 2}
    kept = {player.username for player in (ann, bo, cy, returning, seated, talker)}
    assert set(Account.objects.values_list("username", flat=True)) == kept
    refused(idle.get("/me"), 401, "not_authenticated")
    assert ok(ann.get(f"{game.path}/export")) == export
