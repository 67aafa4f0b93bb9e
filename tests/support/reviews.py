"""Getting a game's review in the test process, and what holds of any review."""

import pytest

from games.services import reviews
from tests.support.clients import Game, ok


def review_of(game):
    game.players[0].get(f"{game.path}/review")
    while reviews.advance():
        pass
    return ok(game.players[0].get(f"{game.path}/review"))


def lost_by_a_bluff(rash, other):
    """A game of one die each, which `rash` loses by a bid that cannot be true."""
    game = Game(rash, other, rules={"dice": 1, "ones": "plain", "last_die": "none"})
    if game.mover is other:
        ok(game.bid(1, 1))
    ok(game.bid(2, 6 if game.view(rash)["you"]["dice"] != [6] else 5))
    ok(game.call())
    return game


def assert_adds_up(review):
    for each in review["chances"]:
        assert sum(each["seats"]) == pytest.approx(1, abs=1e-4)
    for move in review["moves"]:
        assert 0 <= move["odds"] <= 1
        assert 0 <= move["loss"] <= 1
        if shares := [each["probability"] for each in move["advice"]]:
            assert sum(shares) == pytest.approx(1, abs=1e-4)
        else:
            assert (move["loss"], move["grade"], review["judged"]) == (0, None, False)
        if move["move"] in [each["move"] for each in move["advice"]]:
            assert move["loss"] == 0
        before, after = move["chance_before"], move["chance_after"]
        if move["grade"]:
            assert 0 <= after <= before <= 1
            assert move["loss"] == pytest.approx(before - after, abs=1e-9)
            assert move["why_reason"]
        else:
            assert before is after is move["why"] is move["why_reason"] is None
    for seat in review["seats"]:
        own = [move for move in review["moves"] if move["seat"] == seat["seat"]]
        given = sum(move["loss"] - move["edge"] for move in own if move["grade"])
        assert seat["loss"] == pytest.approx(given, abs=1e-4)
        change = seat["gifts"] - seat["loss"] + seat["luck"] + seat["forfeits"]
        assert seat["start"] + change == pytest.approx(seat["end"], abs=1e-4)
        assert all(review["moves"][each["move"]] in own for each in seat["moments"])
        costliest = sorted((move["loss"] for move in own if move["loss"]), reverse=True)[:3]
        assert costliest == [-m["change"] for m in seat["moments"] if m["cause"] == "error"]
    by_chance = sum(seat["luck"] + seat["forfeits"] for seat in review["seats"])
    assert by_chance == pytest.approx(0, abs=1e-3)
