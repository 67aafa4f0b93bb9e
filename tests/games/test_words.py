"""What the engine reports, in each language."""

import ast

import pytest

from games.bots.levels import LEVELS
from games.engine.refusals import IllegalMove
from games.engine.rules import CONFLICTS, OPTIONS, PRESETS, resolve
from games.words.bids import bid
from games.words.labels import LABELS
from games.words.meanings import ABOUT_PRESETS, MEANINGS
from games.words.refusals import BY_REASON, explain
from games.words.rules import differences
from languages.current import speaking
from tests.games.engine.tables import table
from tests.support.checkout import ROOT


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["3 fives", "1 six", "2 stars", "21 fours (pure)"]),
        ("es", ["tres quinas", "una sexta", "dos estrellas", "21 cuadras (zhai)"]),
        ("zh-Hans", ["三个五", "一个六", "两个星", "21个四斋"]),
    ],
)
def test_a_bid_reads_as_players_say_it(code, expected):
    bids = [bid(3, 5), bid(1, 6), bid(2, 1, stars=True), bid(21, 4, pure=True)]
    with speaking(code):
        assert [str(each) for each in bids] == expected


def test_every_option_value_and_preset_has_its_words():
    meant = {name: tuple(meaning.values) for name, meaning in MEANINGS.items()}
    assert meant == {name: option.values for name, option in OPTIONS.items()}
    assert ABOUT_PRESETS.keys() == PRESETS.keys()
    named = {value for values in meant.values() for value in values if type(value) is str}
    assert LABELS.keys() == {*named, *OPTIONS, *PRESETS, *LEVELS}


def test_every_objection_and_conflict_has_its_sentence():
    reasons = {conflict.reason for conflict in CONFLICTS}
    for file in ("bidding.py", "commands.py"):
        module = ast.parse((ROOT / "games/engine" / file).read_text(encoding="utf-8"))
        for node in ast.walk(module):
            if isinstance(node, ast.Return):
                given = node.value
                choices = [given.body, given.orelse] if isinstance(given, ast.IfExp) else [given]
                constants = [each.value for each in choices if isinstance(each, ast.Constant)]
                reasons |= {each for each in constants if isinstance(each, str)}
    assert "bid_too_low" in reasons
    assert reasons <= BY_REASON.keys()


def test_an_illegal_move_names_its_rule_and_is_worded_for_whoever_reads_it():
    with pytest.raises(IllegalMove) as refusal:
        table().bid(2, 5).bid(9, 4)
    said = explain(refusal.value)
    standing = {"quantity": 2, "face": 5, "pure": False}
    values = {"dice_in_play": 10, "standing": standing}
    assert said.as_data() == {"reason": "bid_too_low", "values": values}
    with speaking("es"):
        assert str(said) == (
            "Eso no supera dos quinas. Apuesta 3 o más quinas; o 1 o más sextas; o duda."
        )


def test_rules_speak_of_lives_at_a_table_that_plays_for_them():
    said = " ".join(differences(resolve("dahua", exact="calza", penalty="difference")))
    assert "regain a lost life" in said
    assert "as many lives" in said
