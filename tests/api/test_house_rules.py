"""Choosing house rules, seeing them before sitting down, and playing by them."""

import random

import pytest

from games.verify.export import verify
from tests.support.clients import Game, ok, refused

CLASSIC = {
    "preset": "classic",
    "dice": 5,
    "ones": "wild",
    "bid_order": "face_first",
    "last_die": "face_lock",
    "exact": "off",
    "penalty": "one",
}
COMMON = CLASSIC | {"preset": "common", "bid_order": "quantity_first", "last_die": "none"}
PERUDO = COMMON | {"preset": "perudo", "ones": "aces", "last_die": "palifico", "exact": "calza"}


def test_anyone_can_read_the_presets_and_options(anyone):
    book = ok(anyone.get("/rules"))
    assert [preset["rules"] for preset in book["presets"]] == [CLASSIC, COMMON, PERUDO]
    assert [len(preset["house_rules"]) for preset in book["presets"]] == [0, 2, 4]
    assert {o["name"]: [v["value"] for v in o["values"]] for o in book["options"]} == {
        "dice": [1, 2, 3, 4, 5, 6],
        "ones": ["wild", "plain", "aces"],
        "bid_order": ["face_first", "quantity_first", "neither_falls"],
        "last_die": ["face_lock", "palifico", "none"],
        "exact": ["off", "calza", "spot_on"],
        "penalty": ["one", "difference"],
    }
    assert all(option["default"] == CLASSIC[option["name"]] for option in book["options"])


def test_the_rules_are_shown_in_full_before_joining(ann, bo, anyone):
    chosen = {"preset": "perudo", "dice": 3, "exact": "off"}
    public, private = Game(ann, rules=chosen, visibility="public"), Game(ann, rules=chosen)
    for seen in (
        public.view(anyone),
        ok(bo.get("/games"))["results"][0],
        ok(bo.get(f"{private.path}?invite_code={private.code}")),
    ):
        assert seen["rules"] == PERUDO | chosen
        assert len(seen["house_rules"]) == 4
        assert seen["house_rules"][0] == "Each player starts with 3 dice."


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ({"ones": "aces"}, "needs bid_order: quantity_first"),
        ({"preset": "perudo", "bid_order": "neither_falls"}, "needs bid_order: quantity_first"),
        ("poker", "perudo"),
        ({"exact": "yes"}, "spot_on"),
        ({"dice": 7}, "6"),
        ({"jokers": 2}, "jokers"),
    ],
)
def test_rules_that_make_no_sense_are_refused_with_the_reason(ann, rules, why):
    problem = refused(ann.post("/games", {"rules": rules}), 400, "invalid_request")
    assert why in str(problem["errors"])


def any_listed_move(legal, chance):
    others = [{"type": kind} for kind in ("call", "exact") if legal[kind]]
    if others and (not legal["bids"] or chance.random() < 0.5):
        return chance.choice(others)
    span = chance.choice(legal["bids"])
    return {"type": "bid", "face": span["face"], "quantity": min(span["min"] + 1, span["max"])}


@pytest.mark.parametrize(
    "rules",
    [
        "classic",
        "common",
        "perudo",
        {"dice": 2, "ones": "plain", "bid_order": "neither_falls", "exact": "spot_on"},
        {"dice": 6, "last_die": "palifico", "penalty": "difference"},
    ],
    ids=str,
)
def test_a_client_that_only_follows_the_legal_moves_finishes_and_verifies(ann, bo, cy, rules):
    game, chance = Game(ann, bo, cy, rules=rules), random.Random(0)
    view = game.view()
    noted = view["fairness"]["commitment"]
    while view["turn"]:
        mover = game.players[view["turn"]["seat"]]
        view = ok(game.move(any_listed_move(game.view(mover)["you"]["legal"], chance), mover))
    assert view["status"] == "finished"
    assert verify(ok(ann.get(f"{game.path}/export")), commitment=noted).winner == view["winner"]
