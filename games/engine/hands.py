"""What a hand is worth: towards a bid, and as a pass."""

from collections import Counter

from games.engine.dice import Hand

# Patterns and passes are made of this many dice.
FULL_HAND = 5


def matching(hand: Hand, face: int, *, ones_wild: bool) -> int:
    """Return how many dice of a hand match a bid on this face."""
    return sum(die == face or (ones_wild and die == 1) for die in hand)


def worth(hand: Hand, face: int, *, ones_wild: bool, patterns: bool) -> int:
    """Return what a hand adds to the count. For a pure bid, ones are not wild."""
    matched = matching(hand, face, ones_wild=ones_wild)
    if not patterns or len(hand) != FULL_HAND:
        return matched
    if len(set(hand)) == FULL_HAND:
        return 0
    return matched + (matched == FULL_HAND)


def is_paso(hand: Hand) -> bool:
    """Whether a hand is what a pass claims: five different faces, five alike, or three and two."""
    return sorted(Counter(hand).values()) in ([1, 1, 1, 1, 1], [5], [2, 3])


def without(hand: Hand, dice: Hand) -> Hand:
    """Return what is left of a hand, in order, once these dice are taken from it."""
    return tuple(sorted((Counter(hand) - Counter(dice)).elements()))
