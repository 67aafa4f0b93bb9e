"""What people type is read as they meant it."""

import argparse

import pytest

from games.engine.rules import OPTIONS
from liarsdice_client import Bid
from liarsdice_client.terminal import typed
from liarsdice_client.terminal.command import server_address

GAME = "0b9f6c1e-52a7-4c0d-9d11-7e3a5b8c2f40"
BIDS = {
    (4, 3): ["4 3", "4x3", "4×3", " 4 X 3\r", "4*3", "4,3", "four threes", "FOUR\tThrees!", "4 3s"],
    (4, 5): ["4 5's", "4 5\u2019s", "bid 4 fives", "four 5", "\uff14\u00a0\uff15"],
    (1, 6): ["one six", "a six", "1 sixes"],
    (6, 6): ["six sixes", "sixx6"],
    (2, 1): ["two aces", "2 ones"],
    (16, 2): ["sixteen twos", "16 2"],
    (20, 1): ["twenty ones"],
    (21, 4): ["twenty-one fours", "twenty one 4s"],
    (0, 7): ["0 7"],
}


@pytest.mark.parametrize(("text", "bid"), [(text, bid) for bid in BIDS for text in BIDS[bid]])
def test_a_bid_is_read_in_any_spelling(text, bid):
    assert typed.move(text) == Bid(*bid)


FULLER_BIDS = {
    Bid(5, 4, pure=True): ["5 4 pure", "Pure five fours", "5x4, ZHAI!", "5 4斋", "5 pure fours"],
    Bid(3, 5, direction="down"): ["3 5 down", "three fives, down", "down 3 5"],
    Bid(4, 3, show=[3, 3]): ["4 3 show 3 3", "4x3, show 33", "4 3s and show two threes"],
    Bid(4, 3, show=[1, 3]): ["4 3 show * 3", "4 3 showing a star and a three", "4 3 show ★,3"],
    Bid(2, 1): ["2 stars", "two star", "2 *", "2★"],
    Bid(2, 1, direction="up", show=[1, 1]): ["2 * up show * *", "2 stars show 2 stars up"],
}


@pytest.mark.parametrize(("text", "bid"), [(t, b) for b in FULLER_BIDS for t in FULLER_BIDS[b]])
def test_a_bid_can_be_pure_choose_a_direction_and_show_dice(text, bid):
    assert typed.move(text) == bid


@pytest.mark.parametrize(
    "text", ["pure", "3 5 up down", "4 3 show", "4 3 show threes", "4 3 show 3 x", "show 3", "2*"]
)
def test_an_unclear_addition_to_a_bid_is_never_dropped(text):
    assert typed.move(text) is None


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("LIAR!", "call"),
        (" call", "call"),
        ("Exact", "exact"),
        ("resign.", "resign"),
        ("Pass", "pass"),
        ("paso!", "pass"),
    ],
)
def test_other_moves_are_single_words(text, kind):
    assert typed.move(text).type == kind


@pytest.mark.parametrize(
    "text", ["", "4", "43", "4 3 2", "-4 3", "4.5 3", "fours", "sixteen", "not liar", "9" * 5000]
)
def test_an_unclear_move_is_never_guessed(text):
    assert typed.move(text) is None


@pytest.mark.parametrize(
    "text", [f"join <http://127.0.0.1/#/games/{GAME}?code=a_B-9>.", f"JOIN {GAME.upper()}  a_B-9"]
)
def test_an_invite_keeps_the_case_of_its_code(text):
    assert typed.invite(text) == (GAME, "a_B-9")


@pytest.mark.parametrize(
    "text", ["4 fives, 3 sixes", "4x5;3x6", "Call at four fives or more and 3 6s.", "4+ 5s or 3×6"]
)
def test_an_order_is_read_in_any_spelling(text):
    assert typed.order(text) == {5: 4, 6: 3}
    assert (typed.order("4,5"), typed.order("OFF")) == ({5: 4}, {})


@pytest.mark.parametrize("text", ["liar", "4 5, 3 5", "4 5, what", ",", "4", "2 9", "4 5 pure"])
def test_an_unclear_order_is_never_guessed(text):
    with pytest.raises(typed.Unclear, match="order 4 fives"):
        typed.order(text)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        *((text, "digits alone") for text in ("1,5", "1,5h", "2.000s", "2 000 s", "3\u202f600s")),
        ("2 3", "one number"),
        ("1h 30m", "one unit"),
        ("limit 1h 30m", "one unit"),
    ],
)
def test_a_number_in_two_parts_is_never_guessed(text, advice):
    with pytest.raises(typed.Unclear, match=advice):
        typed.options(text, [])


def test_options_come_in_any_order():
    chosen = typed.options("10 min Perudo, 3 hard public", ["perudo"])
    assert chosen == typed.Options(3, "hard", "perudo", "public", 600)
    with pytest.raises(typed.Unclear, match="'chess'"):
        typed.options("chess", ["perudo"])


@pytest.mark.parametrize(
    "text", ["localhost:81", " HTTP://LocalHost:81/api/v1/", "http://localhost:81/#/games/1"]
)
def test_a_server_has_one_spelling(text):
    assert server_address(text) == "http://localhost:81"


@pytest.mark.parametrize("text", ["", "ftp://x", "x:port", "x:99999", "a b", "a..b"])
def test_a_bad_server_address_is_named(text):
    with pytest.raises(argparse.ArgumentTypeError, match="not an address"):
        server_address(text)


RULES = {"dice": [1, 2, 3], "bid_order": ["face_first", "quantity_first"]}


@pytest.mark.parametrize(
    "text",
    [
        "2 dice=3 bid_order=quantity_first 1d",
        "Dice: 3, 2, bid order: Quantity first",
        "bid-order quantity-first 2 dice 3",
    ],
)
def test_house_rules_are_read_in_any_spelling(text):
    rules = {"dice": 3, "bid_order": "quantity_first"}
    assert typed.options(text, [], RULES) == typed.Options(2, house_rules=rules)


def test_a_rule_that_holds_the_name_of_another_is_read_whole():
    offered = {name: list(option.values) for name, option in OPTIONS.items()}
    text = "direction opener, exact callers: anyone boxed penalty boxed exact calza"
    chosen = typed.options(text, ["boxed"], offered)
    assert chosen.rules == "boxed"
    assert chosen.house_rules == {
        "direction": "opener",
        "exact_callers": "anyone",
        "penalty": "boxed",
        "exact": "calza",
    }


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("dice=33", "1, 2, 3"),
        ("3 dice", "1, 2, 3"),
        ("dice=1 dice=2", "one value"),
        ("x=1", "'x=1'"),
    ],
)
def test_an_unclear_house_rule_is_never_guessed(text, advice):
    with pytest.raises(typed.Unclear, match=advice):
        typed.options(text, [], RULES)
