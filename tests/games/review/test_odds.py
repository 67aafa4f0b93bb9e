"""The odds in hints and reviews are those found by rolling every unseen die in every way."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from games.engine.commands import Call, Exact, Pass, PlaceBid
from games.engine.rules import FACES
from games.engine.views import seat_view
from games.review.chances import chances_by_lives
from games.review.hints import hint
from games.review.turns import PLAYER, Turn
from games.review.verdicts import verdict
from tests.games.engine.tables import table

FULL_HOUSE, NOTHING = [2, 2, 5, 5, 5], [1, 2, 2, 4, 6]


def counts(state, seen, face, pure=False):
    """How often each count comes up, if `seen` is all that is known of each hand."""
    wild, total = state.ones_wild and not pure, Counter([0])
    for known, hand in zip(seen, state.round.hands, strict=True):
        worths = Counter()
        for rolled in product(FACES, repeat=len(hand) - len(known)):
            dice = (*known, *rolled)
            worth = dice.count(face) + dice.count(1) * (wild and face != 1)
            if state.rules.patterns == "on" and len(dice) == 5:
                worth = 0 if len(set(dice)) == 5 else 6 if worth == 5 else worth
            worths[worth] += 1
        before, total = total, Counter()
        for (one, ways), (other, more) in product(before.items(), worths.items()):
            total[one + other] += ways * more
    return total


def share(found, least, most=99):
    return pytest.approx(sum(n for c, n in found.items() if least <= c <= most) / found.total())


def reviewed(game, move, seat=None):
    view = game.view if seat is None else seat_view(game.state, seat)
    return verdict(Turn(1, view, move, PLAYER))


def blind(*hands):
    game = table(hands, preset="dudo")
    return replace(game, state=replace(game.state, round=replace(game.state.round, palifico=True)))


BAR = {"preset": "dahua", "lives": 0, "exact": "calza"}
BOXED = table([[1, 3, 4], [2, 4, 4, 6], [5, 5]], preset="boxed", exact="calza")
SHOWING = BOXED.move(PlaceBid(1, 4, show=(1, 4)))
# Each position, with what the seat to move can see of each hand.
POSITIONS = {
    "patterns": (table([NOTHING, [1, 1, 4, 4, 4]], **BAR).bid(4, 4), [(), (1, 1, 4, 4, 4)]),
    "pure, with a straight": (
        table([NOTHING, [1, 2, 3, 4, 5], [3, 3]], **BAR).move(PlaceBid(4, 3, pure=True)),
        [(), (1, 2, 3, 4, 5), ()],
    ),
    "stars and shown dice": (SHOWING, [(1, 4), (2, 4, 4, 6), ()]),
    "blind": (blind([3], [3, 3, 1], [2, 5]).bid(1, 3), [(), (), ()]),
    "sighted in a blind round": (blind([3, 4], [3], [2, 5]).bid(2, 3), [(), (3,), ()]),
}


@pytest.mark.parametrize(("game", "seen"), POSITIONS.values(), ids=POSITIONS)
def test_the_odds_of_every_move_are_true(game, seen):
    given, standing = hint(game.view, 2), game.state.round.standing
    found = counts(game.state, seen, standing.face, standing.pure)
    assert given["odds"] == reviewed(game, Call())["odds"] == share(found, standing.quantity)
    assert given["call_odds"] == share(found, 0, standing.quantity - 1)
    if game.legal.exact:
        exactly = share(found, standing.quantity, standing.quantity)
        assert given["exact_odds"] == reviewed(game, Exact())["exact_odds"] == exactly
    for key, pure in (("bids", False), ("pure_bids", True)):
        spans = getattr(game.legal, key)
        assert len(given[key]) == sum(span.max - span.min + 1 for span in spans)
        by_face = {span.face: counts(game.state, seen, span.face, pure) for span in spans}
        for bid in given[key]:
            assert bid["odds"] == share(by_face[bid["face"]], bid["quantity"])


def test_dice_that_are_rolled_again_count_as_unseen():
    offers = {
        (bid["quantity"], bid["face"]): bid["reroll"] for bid in hint(SHOWING.view, 2)["bids"]
    }
    assert (offers[5, 4]["show"], offers[3, 5]["show"]) == ([4, 4], [2])
    for (quantity, face), offer in offers.items():
        move = PlaceBid(quantity, face, show=tuple(offer["show"]))
        found = counts(SHOWING.state, [(1, 4), move.show, ()], face)
        assert offer["odds"] == reviewed(SHOWING, move)["odds"] == share(found, quantity)
        assert move.objection(SHOWING.state, 1) is None


def test_dice_shown_earlier_still_count_after_another_roll():
    again = SHOWING.move(PlaceBid(2, 4, show=(4,))).bid(3, 4).bid(4, 4)
    die = again.state.round.hidden(1)[0]
    found = counts(again.state, [(1, 4), (4, die), ()], 4)
    assert reviewed(again, PlaceBid(5, 4, show=(die,)))["odds"] == share(found, 5)


@pytest.mark.parametrize(("hand", "holds"), [(FULL_HOUSE, 1), (NOTHING, 0)])
def test_a_pass_is_known_to_its_maker_and_a_fair_roll_to_its_doubter(hand, holds):
    game = table([NOTHING, hand, NOTHING], preset="dudo").bid(2, 3)
    assert hint(game.view, 2)["pass_odds"] == reviewed(game, Pass())["odds"] == holds
    shapes = [sorted(Counter(dice).values()) for dice in product(FACES, repeat=5)]
    true = sum(shape in ([1] * 5, [5], [2, 3]) for shape in shapes) / len(shapes)
    passed = game.move(Pass())
    given, doubt = hint(passed.view, 3), reviewed(passed, Call())
    assert (given["call_odds"], given["pass_odds"]) == (pytest.approx(1 - true), None)
    assert (doubt["odds"], doubt["doubts_pass"]) == (pytest.approx(true), True)


def test_a_blind_players_hint_does_not_depend_on_their_hand():
    hands = ([3, 3, 3], [1, 1, 1], [2, 4, 6])
    first, *others = (hint(blind([3], hand, [2, 5]).bid(1, 3).view, 2) for hand in hands)
    assert others == [first, first]


def test_chances_by_lives_are_those_of_drawing_each_loser_by_lot():
    assert chances_by_lives([2, 0, 1]) == pytest.approx([3 / 4, 0, 1 / 4], abs=1e-3)
    assert chances_by_lives([2, 1, 1]) == pytest.approx([11 / 18, 7 / 36, 7 / 36], abs=1e-3)
