"""What this round's bids and passes say about the other hands, by Bayes' rule."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress
from operator import mul

from games.bots.styles import (
    STYLES,
    Choice,
    Claim,
    Hands,
    Need,
    Style,
    all_hands,
    chances_by_held,
    claim_of,
    replies,
)
from games.engine.bidding import bids_after
from games.engine.commands import PlaceBid
from games.engine.faces import last_die_locks
from games.engine.hands import FULL_HAND, matching
from games.engine.rules import Rules
from games.engine.state import Bid
from games.engine.views import TurnView

# Older bids are passed over, which bounds the work at a full table.
BIDS_READ = 14
# How often a player who follows a style bids more than the least raise.
JUMPS = 0.15
# How often a hand that is no paso passes, for each time that a true one does.
FALSE_PASSES = 0.08

# The chance of each count, from none upward.
Spread = list[float]


@dataclass(frozen=True)
class Read:
    """The dice that only one seat sees: for each style, the chance of it and of each hand."""

    hands: Hands
    chances: dict[Style, list[float]]

    @cached_property
    def overall(self) -> list[float]:
        return list(map(sum, zip(*self.chances.values(), strict=True)))

    def spread(self, claim: Claim) -> Spread:
        """Return what these dice add to the count."""
        return _spread(self.hands, self.overall, claim)

    def chance_of_paso(self) -> float:
        return sum(compress(self.overall, self.hands.paso))


def is_blind(view: TurnView, seat: int) -> bool:
    return view.palifico and view.rules.last_die == "obligar" and view.dice_counts[seat] > 1


def fair(view: TurnView, dice: int, claim: Claim) -> Spread:
    """Return what so many dice add to the count, if nobody has seen them."""
    hands = _hands(view, dice)
    return _spread(hands, hands.chances, claim)


def raises_after(view: TurnView, bids: Sequence[Bid]) -> tuple[PlaceBid, ...]:
    """Return the least raises that are legal once these bids have been made in this round."""
    locked = bool(bids) and (
        view.palifico
        or (last_die_locks(view.rules) and any(view.dice_counts[b.seat] == 1 for b in bids))
    )
    standing = Bid(0, bids[-1].quantity, bids[-1].face, pure=bids[-1].pure) if bids else None
    players = sum(map(bool, view.dice_counts))
    return _least_raises(standing, view.rules, view.dice_in_play, players, view.palifico, locked)


@lru_cache(maxsize=4096)
def _least_raises(
    standing: Bid | None, rules: Rules, dice: int, players: int, palifico: bool, locked: bool
) -> tuple[PlaceBid, ...]:
    return tuple(
        PlaceBid(span.min, span.face, pure)
        for pure in (False, True)
        for span in bids_after(
            standing,
            rules=rules,
            dice_in_play=dice,
            palifico=palifico,
            locked_face=standing.face if standing and locked else None,
            players=players,
            pure=pure,
        )
        if not (pure and span.face == 1)
    )


def facing(view: TurnView, hands: Hands, bids: Sequence[Bid], raises: Sequence[PlaceBid]) -> Choice:
    """Return the choice before a player with one of these hands, once the bids are made."""
    shown = sum(len(bid.show) for bid in bids)
    whole = 0
    if view.rules.patterns == "on":
        whole = view.dice_counts.count(FULL_HAND) - (hands.size == FULL_HAND)
    passed = any(each.after == len(bids) for each in view.passes)
    return Choice(
        loose=view.dice_in_play - shown - hands.size - whole * FULL_HAND,
        whole=whole,
        standing=_needs(view, bids, bids[-1:])[0] if bids and not passed else None,
        raises=_needs(view, bids, raises),
    )


def read(view: TurnView, seat: int) -> Read:
    dice = 0 if is_blind(view, seat) else view.dice_counts[seat] - len(view.shown(seat))
    hands = _hands(view, dice)
    prior: Sequence[float] = hands.chances
    if any(each.seat == seat for each in view.passes):
        prior = [c * (1 if p else FALSE_PASSES) for c, p in zip(prior, hands.paso, strict=True)]
    chances = {style: [style.share * chance for chance in prior] for style in STYLES}
    # Bids made before a roll say nothing about the dice that it gave.
    rolled = [n + 1 for n, bid in enumerate(view.bids) if bid.seat == seat and bid.show]
    for index in range(max(len(view.bids) - BIDS_READ, 0, *rolled), len(view.bids)):
        if view.bids[index].seat == seat:
            for style, fits in _likelihoods(view, hands, index):
                chances[style] = list(map(mul, chances[style], fits))
    total = sum(map(sum, chances.values()))
    return Read(hands, {style: [c / total for c in row] for style, row in chances.items()})


def _likelihoods(view: TurnView, hands: Hands, index: int) -> Iterator[tuple[Style, list[float]]]:
    """Return, by style, how likely each hand was to make the bid at `index`. None is zero."""
    bid, before = view.bids[index], view.bids[:index]
    raises, claim = raises_after(view, before), claim_of(bid)
    choice = facing(view, hands, before, raises)
    taken = [claim_of(each) for each in raises].index(claim)
    jumped = raises[taken].quantity < bid.quantity
    # Even a whim leans towards a face in hand, and a bid that may be true.
    whim = [
        (0.1 + true) * (0.6 + 0.25 * held) / len(raises)
        for held, true in enumerate(chances_by_held(hands, choice, _needs(view, before, [bid])[0]))
    ]
    for style in STYLES:
        answer = replies(style, hands, choice)
        in_style = (1 - style.whims) * (JUMPS * style.whims if jumped else 1)
        on_a_whim = style.whims * (JUMPS if jumped else 1)
        fits = [in_style if place == taken else 0.0 for place in answer.moves]
        pairs = zip(answer.picks, hands.held[claim], strict=True)
        yield style, [fits[pick] + on_a_whim * whim[held] for pick, held in pairs]


def _needs(view: TurnView, made: Sequence[Bid], bids: Iterable[Bid | PlaceBid]) -> tuple[Need, ...]:
    """Return what each bid needs beyond the dice that were shown with the bids already made."""
    shown = tuple(die for bid in made for die in bid.show)
    if not shown:
        return tuple((bid.quantity, claim_of(bid)) for bid in bids)
    return tuple(
        (
            bid.quantity - matching(shown, bid.face, ones_wild=view.ones_wild and not bid.pure),
            claim_of(bid),
        )
        for bid in bids
    )


def _hands(view: TurnView, dice: int) -> Hands:
    return all_hands(dice, view.ones_wild, view.rules.patterns == "on")


def _spread(hands: Hands, chances: Sequence[float], claim: Claim) -> Spread:
    spread = [0.0] * (hands.most + 1)
    for held, chance in zip(hands.held[claim], chances, strict=True):
        spread[held] += chance
    return spread


def together(first: Spread, second: Spread) -> Spread:
    """Return the spread of the sum of two independent counts."""
    total = [0.0] * (len(first) + len(second) - 1)
    for count, chance in enumerate(first):
        for combined, other in enumerate(second, count):
            total[combined] += chance * other
    return total
