"""The kinds of player that `hard` supposes it may face, and what each does with any hand."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from games.bots.odds import at_least, rolls, sides_matching
from games.engine.bidding import BidRange
from games.engine.hands import matching
from games.engine.rules import FACES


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


@dataclass(frozen=True, slots=True, eq=False)
class Hands:
    """Every hand of one size. The sequences run in step, with one entry for each hand."""

    size: int
    ones_wild: bool
    chances: tuple[float, ...]
    # For each face, how many dice count towards it.
    held: Mapping[int, bytes]


@dataclass(frozen=True, slots=True)
class Replies:
    """What a style does: `moves[picks[n]]` for the hand numbered n."""

    # A raise, or None for the call.
    moves: tuple[BidRange | None, ...]
    # In step with `moves`: how many the player holds of the face at stake.
    held: bytes
    picks: bytes


@cache
def all_hands(size: int, ones_wild: bool) -> Hands:
    hands = rolls(size)
    return Hands(
        size=size,
        ones_wild=ones_wild,
        chances=tuple(hands.values()),
        held={f: bytes(matching(hand, f, ones_wild=ones_wild) for hand in hands) for f in FACES},
    )


@cache
def _tail(needed: int, dice: int, sides: int) -> float:
    return float(at_least(needed, dice, sides))


def chances_by_held(hands: Hands, dice_in_play: int, quantity: int, face: int) -> list[float]:
    """Return how likely a bid looks to a player who holds 0, 1, 2... of its face."""
    sides = sides_matching(face, ones_wild=hands.ones_wild)
    unseen = dice_in_play - hands.size
    return [_tail(max(quantity - held, 0), unseen, sides) for held in range(hands.size + 1)]


@lru_cache(maxsize=4096)
def replies(
    style: Style,
    hands: Hands,
    dice_in_play: int,
    standing: tuple[int, int] | None,
    raises: tuple[BidRange, ...],
) -> Replies:
    """Return the style's answer, with each hand, to a standing (quantity, face)."""
    scored: list[tuple[tuple[float, bool, int, int], int, int, BidRange | None]] = []
    for place, span in enumerate(raises):
        for held, true in enumerate(chances_by_held(hands, dice_in_play, span.min, span.face)):
            appeal = true + style.attachment * held
            scored.append(((appeal, True, held, -place), span.face, held, span))
    if standing is not None:
        for held, true in enumerate(chances_by_held(hands, dice_in_play, *standing)):
            appeal = -1.0 if held >= standing[0] else 1 - true + style.doubt
            scored.append(((appeal, False, held, 0), standing[1], held, None))
    scored.sort(key=lambda entry: entry[0])

    # With ranks as bytes, `translate` and `max` decide hundreds of hands without a Python loop.
    ranks = {face: bytearray(256) for _, face, _, _ in scored}
    for rank, (_, face, held, _) in enumerate(scored):
        ranks[face][held] = rank
    columns = [hands.held[face].translate(table) for face, table in ranks.items()]
    return Replies(
        moves=tuple(span for _, _, _, span in scored),
        held=bytes(held for _, _, held, _ in scored),
        picks=bytes(map(max, *columns)) if len(columns) > 1 else columns[0],
    )
