"""Exact binomial odds of a bid, given one hand."""

from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from games.engine.dice import Hand
from games.engine.hands import matching
from games.engine.rules import FACES
from games.engine.views import TurnView


@cache
def rolls(dice: int) -> dict[Hand, float]:
    """Return every sorted hand of so many dice, with its chance."""
    return {
        hand: factorial(dice) / prod(factorial(hand.count(face)) for face in FACES) / 6**dice
        for hand in combinations_with_replacement(FACES, dice)
    }


def sides_matching(face: int, *, ones_wild: bool) -> int:
    """Return how many of a die's six sides count towards a bid on this face."""
    return 2 if ones_wild and face != 1 else 1


@cache
def at_least(needed: int, dice: int, sides: int) -> Fraction:
    """Return the chance that `needed` or more of `dice` land on one of `sides` sides."""
    ways = sum(
        comb(dice, hits) * sides**hits * (6 - sides) ** (dice - hits)
        for hits in range(max(needed, 0), dice + 1)
    )
    return Fraction(ways, 6**dice)


def held(view: TurnView, face: int) -> int:
    return matching(view.hand, face, ones_wild=view.ones_wild)


def chance_true(view: TurnView, quantity: int, face: int) -> Fraction:
    """Return the chance that a bid is true, taking every unseen die as a fair roll."""
    unseen = view.dice_in_play - len(view.hand)
    sides = sides_matching(face, ones_wild=view.ones_wild)
    return at_least(quantity - held(view, face), unseen, sides)
