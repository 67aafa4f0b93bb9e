"""Choosing house rules, seeing them before sitting down, and playing by them."""

import random

import pytest

from games.engine.rules import OPTIONS
from games.models import Game as GameRow
from games.verify.export import verify
from games.words.meanings import IN_TURN, MEANINGS
from tests.games.engine.choices import HOUSE_RULES, REFUSED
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
    assert [preset["name"] for preset in book["presets"][3:]] == ["dudo", "dahua", "boxed"]
    for preset, released in zip(book["presets"][:3], [CLASSIC, COMMON, PERUDO], strict=True):
        assert preset["rules"].items() >= released.items()
        assert list(preset["rules"]) == ["preset", *OPTIONS]
    assert [len(preset["house_rules"]) for preset in book["presets"]] == [0, 2, 4, 7, 7, 6]
    assert {
        o["name"]: {v["value"]: v["description"] for v in o["values"]} for o in book["options"]
    } == {name: {v: str(MEANINGS[name].values[v]) for v in o.values} for name, o in OPTIONS.items()}
    assert all(o["default"] == book["presets"][0]["rules"][o["name"]] for o in book["options"])
    order = book["options"][2]
    assert (order["label"], order["values"][0]["label"]) == ("Bid order", "Face first")
    assert {each["reason"] for each in book["conflicts"]} == {reason for _, reason in REFUSED}


def test_the_openapi_document_lists_every_option(anyone):
    schemas = ok(anyone.get("/openapi.json"))["components"]["schemas"]
    for shape in ("RuleChoices", "ResolvedRules"):
        assert list(schemas[shape]["properties"]) == ["preset", *OPTIONS]


def test_a_stored_game_that_lacks_options_is_played_by_the_classic_ones(ann, bo):
    game = Game(ann, bo)
    whole = game.view()["rules"]
    GameRow.objects.update(rules={"preset": "classic", "dice": 5})
    ok(game.bid(2, 3))
    assert ok(game.call())["rules"] == ok(ann.get("/me/games"))["results"][0]["rules"] == whole


def test_the_guide_says_what_the_faces_do_in_each_kind_of_round(ann):
    def told(rules):
        guide = Game(ann, rules=rules).view()["guide"]
        return guide["last_die_locks"], [
            (
                each["ones_wild"],
                [face["face"] for face in each["faces"] if face["wild"]],
                [face["face"] for face in each["faces"] if not face["biddable"]],
            )
            for each in guide["rounds"]
        ]

    assert told("classic") == (True, [(True, [1], [1])])
    assert told({"ones": "plain"}) == (True, [(False, [], [])])
    assert told("perudo") == (False, [(True, [1], []), (False, [], [])])
    assert told({"last_die": "palifico"}) == (False, [(True, [1], [1]), (False, [], [])])


def test_the_rules_are_shown_in_full_before_joining(ann, bo, anyone):
    chosen = {"preset": "perudo", "dice": 3, "exact": "off"}
    public, private = Game(ann, rules=chosen, visibility="public"), Game(ann, rules=chosen)
    for seen in (
        public.view(anyone),
        ok(bo.get("/games"))["results"][0],
        ok(bo.get(f"{private.path}?invite_code={private.code}")),
    ):
        assert seen["rules"].items() >= (PERUDO | chosen).items()
        assert len(seen["house_rules"]) == 4
        assert seen["house_rules"][0] == "Each player starts with 3 dice."


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        *REFUSED,
        ({"preset": "perudo", "bid_order": "neither_falls"}, "bid order is quantity first"),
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
        *({"dice": 2} | options for options in HOUSE_RULES.values()),
    ],
    ids=str,
)
@pytest.mark.slow
def test_a_client_that_only_follows_the_legal_moves_finishes_and_verifies(ann, bo, cy, rules):
    game, chance = Game(ann, bo, cy, rules=rules), random.Random(0)
    view = game.view()
    noted = view["fairness"]["commitment"]
    while view["turn"]:
        mover = game.players[view["turn"]["seat"]]
        view = ok(game.move(any_listed_move(game.view(mover)["you"]["legal"], chance), mover))
    assert view["status"] == "finished"
    assert verify(ok(ann.get(f"{game.path}/export")), commitment=noted).winner == view["winner"]


@pytest.mark.parametrize("options", HOUSE_RULES.values(), ids=HOUSE_RULES)
def test_every_house_rule_is_explained_and_the_stand_in_plays_by_it(ann, bo, clock, options):
    game = Game(ann, bo, rules=options, clock={"turn_seconds": 60})
    explained, (name, value) = game.view()["house_rules"], next(iter(options.items()))
    assert len(explained) == len(options)
    assert str(IN_TURN.get((name, value), MEANINGS[name].values[value])) in explained
    while game.view()["status"] == "active":
        assert clock.skip(seconds=61)
    assert game.events("bid_placed")
    rules = verify(ok(ann.get(f"{game.path}/export"))).rules
    assert {name: getattr(rules, name) for name in options} == options


def test_a_standing_order_on_high_ones_calls_ones_and_no_lower_face(ann, bo):
    game = Game(ann, bo, rules={"ones": "high"})
    bidder, waiter = game.mover, game.waiter
    ok(waiter.put(f"{game.path}/standing-order", {"call_at": {"1": 2}}))
    assert ok(game.bid(2, 6, bidder))["last_round"] is None
    ok(game.bid(1, 1, waiter))
    ended = ok(game.bid(2, 1, bidder))["last_round"]
    ones = sum(hand["dice"].count(1) for hand in ended["hands"])
    assert (ended["ended_by"], ended["count"]) == ("call", ones)


def test_each_reader_of_one_table_gets_their_own_language(ann, bo):
    game = Game(ann, bo, rules={"preset": "classic", "dice": 3})
    expected = {
        "es": ("Cada jugador empieza con 3 dados.", "Los ases son comodines"),
        "zh-Hans": ("每位玩家开局有 3 颗骰子。", "一点万能"),
        "en": ("Each player starts with 3 dice.", "Ones are wild"),
    }
    for code, words in expected.items():
        seen = ok(ann.get(game.path, headers={"Accept-Language": code}))
        assert (*seen["house_rules"], seen["guide"]["rounds"][0]["caption"]) == words
