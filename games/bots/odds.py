"""The exact odds of a bid or a pass, given what one seat can see.

Every unseen die is taken as a fair roll: the bids and passes so far are not used as evidence.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, pairwise
from math import comb, factorial, prod

from games.engine.commands import PlaceBid
from games.engine.dice import Hand
from games.engine.hands import FULL_HAND, is_paso, matching, worth
from games.engine.rules import FACES
from games.engine.views import TurnView


@cache
def rolls(dice: int) -> dict[Hand, float]:
    """Return every sorted hand of so many dice, with its chance."""
    return {hand: _orders(hand) / 6**dice for hand in combinations_with_replacement(FACES, dice)}


def sides_matching(face: int, *, ones_wild: bool) -> int:
    """Return how many of a die's six sides count towards a bid on this face."""
    return 2 if ones_wild and face != 1 else 1


def held(view: TurnView, face: int, pure: bool = False) -> int:
    """Return what the seat's own hand adds to the count, which is 0 while it is blind."""
    wild = view.ones_wild and not pure
    return worth(view.hand, face, ones_wild=wild, patterns=view.rules.patterns == "on")


def in_sight(view: TurnView, face: int, pure: bool = False) -> int:
    """Return the count that is certain: the seat's own hand, and the dice that others show."""
    wild = view.ones_wild and not pure
    return held(view, face, pure) + matching(_shown_by_others(view), face, ones_wild=wild)


def unseen_dice(view: TurnView) -> int:
    return view.dice_in_play - len(view.hand) - len(_shown_by_others(view))


def chance_true(view: TurnView, quantity: int, face: int, pure: bool = False) -> Fraction:
    """Return the chance that the count is at least the quantity."""
    unseen = _unseen_tails(view, face, pure)
    return unseen[min(max(quantity - in_sight(view, face, pure), 0), len(unseen) - 1)]


def chance_exact(view: TurnView, quantity: int, face: int, pure: bool = False) -> Fraction:
    """Return the chance that the count is precisely the quantity."""
    return chance_true(view, quantity, face, pure) - chance_true(view, quantity + 1, face, pure)


def chances_of_counts(view: TurnView, face: int, pure: bool = False) -> list[float]:
    """Return the chance of each count, from none upward."""
    return _counts(in_sight(view, face, pure), _unseen_tails(view, face, pure))


def chances_after_showing(view: TurnView, bid: PlaceBid) -> list[float]:
    """Return the chance of each count, once the seat has made this bid and rolled again."""
    if not bid.show:
        return chances_of_counts(view, bid.face, bid.pure)
    wild = view.ones_wild and not bid.pure
    shown = bid.show + view.shown(view.seat) + _shown_by_others(view)
    unseen = tails(view.dice_in_play - len(shown), 0, sides_matching(bid.face, ones_wild=wild))
    return _counts(matching(shown, bid.face, ones_wild=wild), unseen)


def chance_pass_true(view: TurnView, seat: int | None = None) -> Fraction:
    """Return the chance that a seat holds what a pass claims. By default it is the passer."""
    if (view.passer if seat is None else seat) == view.seat:
        return Fraction(is_paso(view.hand))
    return _chance_of_paso()


@cache
def _chance_of_paso() -> Fraction:
    ways = sum(_orders(hand) for hand in rolls(FULL_HAND) if is_paso(hand))
    return Fraction(ways, 6**FULL_HAND)


def _orders(hand: Hand) -> int:
    """Return in how many orders the hand can be rolled."""
    return factorial(len(hand)) // prod(factorial(hand.count(face)) for face in FACES)


def _counts(certain: int, unseen: tuple[Fraction, ...]) -> list[float]:
    return [0.0] * certain + [this - more for this, more in pairwise(map(float, unseen))]


def _shown_by_others(view: TurnView) -> Hand:
    if view.rules.reroll == "off":
        return ()
    return tuple(die for bid in view.bids if bid.seat != view.seat for die in bid.show)


def _unseen_tails(view: TurnView, face: int, pure: bool) -> tuple[Fraction, ...]:
    whole = 0
    if view.rules.patterns == "on":
        whole = view.dice_counts.count(FULL_HAND) - (len(view.hand) == FULL_HAND)
    sides = sides_matching(face, ones_wild=view.ones_wild and not pure)
    return tails(unseen_dice(view) - whole * FULL_HAND, whole, sides)


@cache
def tails(loose: int, whole: int, sides: int) -> tuple[Fraction, ...]:
    """Return the chance of at least 0, 1, 2... and lastly of more than can be.

    `loose` dice count one by one, and `whole` hands of five count by the patterns.
    """
    ways = [comb(loose, n) * sides**n * (6 - sides) ** (loose - n) for n in range(loose + 1)]
    for _ in range(whole):
        combined = [0] * (len(ways) + FULL_HAND + 1)
        for added, hands in _patterned(sides).items():
            for count, others in enumerate(ways, added):
                combined[count] += hands * others
        ways = combined
    total = sum(ways)
    return tuple(Fraction(sum(ways[count:]), total) for count in range(len(ways) + 1))


@cache
def _patterned(sides: int) -> Counter[int]:
    """Return how many rolls of five dice are worth each count. Every face gives the same."""
    ways: Counter[int] = Counter()
    for hand in rolls(FULL_HAND):
        ways[worth(hand, 2, ones_wild=sides == 2, patterns=True)] += _orders(hand)
    return ways
