"""The database refuses rows that break the game's invariants, whatever code writes them."""

from datetime import UTC, datetime

import pytest
from django.db import IntegrityError, connection, transaction

from games.models import Bid, Event, Game, Round, Seat
from tests.support.clients import ok

pytestmark = pytest.mark.sqlite

MOMENT = datetime(2030, 1, 1, tzinfo=UTC)
ENDED = {"turn_seat": None, "deadline": None, "wake_at": None, "ended_at": MOMENT}

BREACHES = [
    ("game_settings_in_range", Game, {"max_seats": 11}),
    ("game_settings_in_range", Game, {"visibility": "secret"}),
    ("game_settings_in_range", Game, {"turn_seconds": 1}),
    ("game_settings_in_range", Game, {"max_missed": 0}),
    ("game_has_turn_only_while_active", Game, {"turn_seat": None}),
    ("game_has_turn_only_while_active", Game, {"turn_seat": 2}),
    ("game_has_turn_only_while_active", Game, {"status": "waiting"}),
    ("game_has_winner_only_when_finished", Game, {"winner": 0}),
    ("game_has_winner_only_when_finished", Game, {**ENDED, "status": "finished"}),
    ("game_wakes_until_it_ends", Game, {"wake_at": None}),
    ("game_wakes_until_it_ends", Game, {"ended_at": MOMENT}),
    ("game_wakes_until_it_ends", Game, {**ENDED, "status": "paused"}),
    ("seat_in_range", Seat, {"dice_count": 7}),
    ("seat_in_range", Seat, {"missed": 6}),
    ("seat_is_placed_when_out", Seat, {"dice_count": 0}),
    ("seat_is_placed_when_out", Seat, {"dice_count": 0, "place": 1}),
    ("round_in_range", Round, {"locked_face": 7}),
    ("round_in_range", Round, {"dice_in_play": 1}),
    ("round_has_outcome_when_ended", Round, {"ended_at": None}),
    ("round_has_outcome_when_ended", Round, {"ended_at": MOMENT}),
    ("bid_in_range", Bid, {"quantity": 0}),
    ("bid_in_range", Bid, {"face": 7}),
]


@pytest.fixture(autouse=True)
def two_bids_and_two_rounds(game):
    ok(game.bid(1, 2))
    ok(game.bid(2, 2))
    ok(game.call())


def breach(rows, **changes):
    with pytest.raises(IntegrityError) as refusal, transaction.atomic():
        rows.update(**changes)
    return str(refusal.value)


def test_a_value_that_breaks_an_invariant_is_refused():
    for constraint, model, changes in BREACHES:
        assert constraint in breach(model.objects, **changes)


def test_nothing_happens_twice_in_a_game(ann):
    unique = "duplicate key" if connection.vendor == "postgresql" else "UNIQUE"
    assert unique in breach(Seat.objects, number=0)
    assert unique in breach(Seat.objects, player=ann.id)
    assert unique in breach(Round.objects, number=1)
    assert unique in breach(Bid.objects, number=1)
    assert unique in breach(Event.objects, seq=1)


def test_the_log_counts_from_one():
    assert "event_counts_from_1" in breach(Event.objects.filter(seq=1), seq=0)
