"""Which positions become puzzles."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from coach.models import LEVELS
from coach.puzzles import answers, making
from coach.puzzles.positions import Position
from games.engine.commands import Call, PlaceBid
from games.engine.notation import read_move
from games.engine.rules import resolve
from games.engine.state import Bid
from games.review import odds
from games.review.wording import sentence
from tests.support.puzzles import SURE_CALL


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", ["call", "bid"])
def test_each_level_has_both_answers_and_plain_odds_bear_them_out(level, kind, monkeypatch):
    monkeypatch.setattr(making, "CALL_SHARE", kind == "call")
    position, answer = next(filter(None, islice(making.search(level, Random(level)), 1000)))
    view = Position.read(position.write()).view
    assert view == position.view
    assert {move["type"] for move in answer["solutions"]} == {kind}

    best, call = read_move(answer["advice"][0]["move"]), 1 - odds.of_standing(view)
    bids = [odds.of_bid(view, move) for move in view.legal.moves() if isinstance(move, PlaceBid)]
    assert call > max(bids) + 0.15 if kind == "call" else odds.of_bid(view, best) > call + 0.05
    marks = {move: answers.mark(view, answer, move) for move in view.legal.moves()}
    assert all(sentence(mark.why) for mark in marks.values())
    assert marks[best].solved and marks[best].chance_before == marks[best].chance_after
    right = [mark.chance_after for mark in marks.values() if mark.solved]
    assert min(right) > max(mark.chance_after for mark in marks.values() if not mark.solved)


def test_a_toss_up_is_no_puzzle():
    # A call wins five times in six, and one six is sure to be true.
    rules = resolve("common", ones="plain")
    close = Position(rules, 1, (6,), (1, 1), (Bid(0, 1, 3),))
    assert answers.clear_answer(close.view) is None
    assert answers.clear_answer(SURE_CALL.view)["solutions"] == [{"type": "call"}]


def test_a_sure_call_is_clear_even_beside_a_raise_that_is_sure_to_be_true():
    position = replace(SURE_CALL, hand=(3, 3, 4, 5, 6), dice_counts=(5, 5), bids=(Bid(0, 8, 2),))
    assert answers.clear_answer(position.view)["solutions"] == [{"type": "call"}]


def test_what_only_master_would_do_is_no_puzzle(monkeypatch):
    judged = answers.judge(SURE_CALL.view)
    quirky = replace(judged, chances={**judged.chances, PlaceBid(4, 6): judged.chances[Call()]})
    monkeypatch.setattr(answers, "judge", lambda *_, **__: quirky)
    assert answers.clear_answer(SURE_CALL.view) is None


def test_a_position_with_no_choice_is_no_puzzle():
    assert answers.clear_answer(replace(SURE_CALL, bids=(Bid(0, 4, 6),)).view) is None
