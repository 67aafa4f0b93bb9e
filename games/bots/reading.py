"""What this round's bids say about the other hands, by Bayes' rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import mul

from games.bots.styles import STYLES, Hands, Style, all_hands, chances_by_held, replies
from games.engine.bidding import BidRange, bids_after
from games.engine.faces import last_die_locks
from games.engine.state import Bid
from games.engine.views import TurnView

# Older bids are passed over, which bounds the work at a full table.
BIDS_READ = 14
# How often a player who follows a style bids more than the least raise.
JUMPS = 0.15

# The chance of each count, from none upward.
Spread = list[float]


@dataclass(frozen=True, slots=True)
class Read:
    """One seat: for each style, the chance that it plays so and holds each hand."""

    hands: Hands
    chances: dict[Style, list[float]]

    def spreads(self) -> dict[int, Spread]:
        """Return, for each face, how many of it the seat holds."""
        overall = list(map(sum, zip(*self.chances.values(), strict=True)))
        spreads = {}
        for face, column in self.hands.held.items():
            spreads[face] = spread = [0.0] * (self.hands.size + 1)
            for held, chance in zip(column, overall, strict=True):
                spread[held] += chance
        return spreads


def raises_after(view: TurnView, bids: Sequence[Bid]) -> tuple[BidRange, ...]:
    """Return the raises that are legal once these bids have been made in this round."""
    locked = bool(bids) and (
        view.palifico
        or (last_die_locks(view.rules) and any(view.dice_counts[b.seat] == 1 for b in bids))
    )
    return bids_after(
        bids[-1] if bids else None,
        rules=view.rules,
        dice_in_play=view.dice_in_play,
        palifico=view.palifico,
        locked_face=bids[-1].face if locked else None,
    )


def read(view: TurnView, seat: int) -> Read:
    hands = all_hands(view.dice_counts[seat], view.ones_wild)
    chances = {style: [style.share * chance for chance in hands.chances] for style in STYLES}
    for index in range(max(len(view.bids) - BIDS_READ, 0), len(view.bids)):
        if view.bids[index].seat == seat:
            for style, fits in _likelihoods(view, hands, index):
                chances[style] = list(map(mul, chances[style], fits))
    total = sum(map(sum, chances.values()))
    return Read(hands, {style: [c / total for c in row] for style, row in chances.items()})


def _likelihoods(view: TurnView, hands: Hands, index: int) -> Iterator[tuple[Style, list[float]]]:
    """Return, by style, how likely each hand was to make the bid at `index`. None is zero."""
    bid, before = view.bids[index], view.bids[:index]
    standing = (before[-1].quantity, before[-1].face) if before else None
    raises = raises_after(view, before)
    jumped = any(span.face == bid.face and span.min < bid.quantity for span in raises)
    # Even a whim leans towards a face in hand, and a bid that may be true.
    whim = [
        (0.1 + true) * (0.6 + 0.25 * held) / len(raises)
        for held, true in enumerate(
            chances_by_held(hands, view.dice_in_play, bid.quantity, bid.face)
        )
    ]
    for style in STYLES:
        answer = replies(style, hands, view.dice_in_play, standing, raises)
        in_style = (1 - style.whims) * (JUMPS * style.whims if jumped else 1)
        on_a_whim = style.whims * (JUMPS if jumped else 1)
        fits = [in_style if span and span.face == bid.face else 0.0 for span in answer.moves]
        pairs = zip(answer.picks, hands.held[bid.face], strict=True)
        yield style, [fits[pick] + on_a_whim * whim[held] for pick, held in pairs]


def together(first: Spread, second: Spread) -> Spread:
    """Return the spread of the sum of two independent counts."""
    total = [0.0] * (len(first) + len(second) - 1)
    for count, chance in enumerate(first):
        for combined, other in enumerate(second, count):
            total[combined] += chance * other
    return total
