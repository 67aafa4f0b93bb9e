"""The kinds of player that `hard` supposes it may face, and what each does with any hand."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from games.bots.odds import rolls, sides_matching, tails
from games.engine.commands import PlaceBid
from games.engine.hands import FULL_HAND, is_paso, worth
from games.engine.rules import FACES
from games.engine.state import Bid


@dataclass(frozen=True, slots=True, eq=False)
class Style:
    """A player who takes the likeliest of calling and the least raises, with these biases."""

    # How common such players are taken to be.
    share: float
    # Added to the appeal of calling.
    doubt: float
    # Added to the appeal of a raise for each die held of its face.
    attachment: float
    # The part of their bids that follows no pattern, bluffs included.
    whims: float


STYLES = (
    # By the odds alone; quick to call; fond of the face in hand; erratic.
    Style(share=0.25, doubt=0.0, attachment=0.0, whims=0.03),
    Style(share=0.25, doubt=0.75, attachment=0.03, whims=0.3),
    Style(share=0.15, doubt=0.0, attachment=0.08, whims=0.4),
    Style(share=0.35, doubt=0.35, attachment=0.0, whims=0.6),
)


class Claim(NamedTuple):
    """What a bid counts."""

    face: int
    pure: bool


# How many of a claim a bid needs among the dice that are not shown.
Need = tuple[int, Claim]


class Choice(NamedTuple):
    """What a player faces on a turn."""

    # What they cannot see: dice that count one by one, and hands that count by the patterns.
    loose: int
    whole: int
    # The bid that they may call.
    standing: Need | None
    raises: tuple[Need, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Hands:
    """Every hand of one size. The sequences run in step, with one entry for each hand."""

    size: int
    # The most that one of them can be worth.
    most: int
    ones_wild: bool
    chances: tuple[float, ...]
    held: Mapping[Claim, bytes]
    paso: tuple[bool, ...]


@dataclass(frozen=True, slots=True)
class Replies:
    """What a style does: `moves[picks[n]]` for the hand numbered n."""

    # A place in the choice's raises, or None for the call.
    moves: tuple[int | None, ...]
    # In step with `moves`: how many the player holds of the face at stake.
    held: bytes
    picks: bytes


CLAIMS = {(f, pure): Claim(f, pure and f != 1) for f in FACES for pure in (False, True)}


def claim_of(bid: Bid | PlaceBid) -> Claim:
    """A bid on ones counts the same dice whether it is pure or not, so both have one claim."""
    return CLAIMS[bid.face, bid.pure]


@cache
def all_hands(size: int, ones_wild: bool, patterns: bool) -> Hands:
    hands = rolls(size)

    def held(claim: Claim) -> bytes:
        wild = ones_wild and not claim.pure
        return bytes(worth(hand, claim.face, ones_wild=wild, patterns=patterns) for hand in hands)

    return Hands(
        size=size,
        most=size + (patterns and size == FULL_HAND),
        ones_wild=ones_wild,
        chances=tuple(hands.values()),
        held={claim: held(claim) for claim in CLAIMS.values()},
        paso=tuple(map(is_paso, hands)),
    )


@cache
def _tails(loose: int, whole: int, sides: int) -> tuple[float, ...]:
    return tuple(map(float, tails(loose, whole, sides)))


def chances_by_held(hands: Hands, choice: Choice, need: Need) -> list[float]:
    """Return how likely a bid looks to a player who holds 0, 1, 2... of its face."""
    needed, claim = need
    sides = sides_matching(claim.face, ones_wild=hands.ones_wild and not claim.pure)
    unseen = _tails(choice.loose, choice.whole, sides)
    return [unseen[min(max(needed - held, 0), len(unseen) - 1)] for held in range(hands.most + 1)]


@lru_cache(maxsize=4096)
def replies(style: Style, hands: Hands, choice: Choice) -> Replies:
    """Return the style's answer with each hand."""
    scored: list[tuple[tuple[float, bool, int, int], Claim, int, int | None]] = []
    for place, need in enumerate(choice.raises):
        for held, true in enumerate(chances_by_held(hands, choice, need)):
            appeal = true + style.attachment * held
            scored.append(((appeal, True, held, -place), need[1], held, place))
    if choice.standing is not None:
        needed, claim = choice.standing
        for held, true in enumerate(chances_by_held(hands, choice, choice.standing)):
            appeal = -1.0 if held >= needed else 1 - true + style.doubt
            scored.append(((appeal, False, held, 0), claim, held, None))
    scored.sort(key=lambda entry: entry[0])

    # With ranks as bytes, `translate` and `max` decide hundreds of hands without a Python loop.
    ranks = {claim: bytearray(256) for _, claim, _, _ in scored}
    for rank, (_, claim, held, _) in enumerate(scored):
        ranks[claim][held] = rank
    columns = [hands.held[claim].translate(table) for claim, table in ranks.items()]
    return Replies(
        moves=tuple(place for _, _, _, place in scored),
        held=bytes(held for _, _, held, _ in scored),
        picks=bytes(map(max, *columns)) if len(columns) > 1 else columns[0],
    )
