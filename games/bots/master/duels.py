"""`master` with two players left, for all of a seat's hands at once.

`dice` is always the two players' dice with the opener's first, `bids` are the round's so far, and
a seat's hands are in the order of `games.bots.odds.rolls`, which also has their chances.

- `strategy(rules, dice, bids)` is what the mover does with each hand. It is the very strategy that
  `master` plays, and it has an answer after any legal bids. `knows(rules, dice)` says where it may
  be asked. It takes tens of microseconds from a table (`is_solved`), and about a millisecond from
  the network.
- `opener_chance(rules, dice)` is the opener's chance of winning the game, before the deal.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from games.bots.master import general
from games.bots.master.chances import win_chances
from games.bots.master.coverage import networks_know
from games.bots.master.positions import Array
from games.bots.master.solved import Table
from games.bots.master.tables import table_of
from games.bots.odds import rolls
from games.engine.bidding import bids_after
from games.engine.commands import Call, Exact, Move, PlaceBid
from games.engine.faces import last_die_locks, ones_are_wild
from games.engine.legal import Legal
from games.engine.rules import Rules
from games.engine.state import Bid
from games.engine.views import TurnView

Dice = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Strategy:
    # Those that some hand makes.
    moves: list[Move]
    # By hand and then move. Each row adds up to 1.
    chances: Array
    # In one round, positions with the same key are played alike to the end.
    key: Hashable


def is_solved(rules: Rules, dice: Dice) -> bool:
    return table_of(rules, dice) is not None


def knows(rules: Rules, dice: Dice) -> bool:
    return is_solved(rules, dice) or networks_know(rules)


def strategy(rules: Rules, dice: Dice, bids: Sequence[Bid | PlaceBid]) -> Strategy:
    if table := table_of(rules, dice):
        history = table.ladder.history(bids)
        chances = table.chances(history)
        made = np.flatnonzero(chances.any(1))
        legal = table.ladder.legal(history)
        moves = [table.ladder.moves[legal[row]] for row in made.tolist()]
        return Strategy(moves, chances[made].T, table.node(history))
    if not networks_know(rules):
        raise ValueError("master has no strategy of its own under these rules.")
    view = public_view(rules, dice, bids)
    return Strategy(*general.for_hands(view, list(rolls(dice[view.seat]))), view.bids)


def opener_chance(rules: Rules, dice: Dice) -> float:
    """It is exact where every round to come is solved, and otherwise a fit to self-play."""
    return win_chances(rules, dice, 0)[0]


def public_view(rules: Rules, dice: Dice, bids: Sequence[Bid | PlaceBid]) -> TurnView:
    """Return the mover's view of a round of plain bids, with ones for a hand. Seat 0 opens."""
    made = tuple(Bid(turn % 2, bid.quantity, bid.face) for turn, bid in enumerate(bids))
    locked_face = made[-1].face if last_die_locks(rules) and 1 in dice[: len(made)] else None
    spans = bids_after(
        made[-1] if made else None,
        rules=rules,
        dice_in_play=sum(dice),
        palifico=False,
        locked_face=locked_face,
    )
    has_exact = rules.exact != "off" and rules.exact_callers != "others"
    endings = (Call(), Exact()) if has_exact else (Call(),)
    return TurnView(
        rules=rules,
        seat=len(made) % 2,
        hand=(1,) * dice[len(made) % 2],
        dice_counts=dice,
        ones_wild=ones_are_wild(rules, palifico=False),
        palifico=False,
        locked_face=locked_face,
        bids=made,
        legal=Legal(spans, endings if made else ()),
    )


def policy(view: TurnView) -> dict[Move, float] | None:
    """Return the chance of each move that is ever made here, or None if there is no table."""
    if not (table := _table_for(view)):
        return None
    history = table.ladder.history(view.bids)
    chances = table.chances(history)[:, _hand_number(view)].tolist()
    pairs = zip(table.ladder.legal(history), chances, strict=True)
    return {table.ladder.moves[move]: chance for move, chance in pairs if chance}


def _table_for(view: TurnView) -> Table | None:
    if sum(map(bool, view.dice_counts)) != 2:
        return None
    opener = view.dice_counts[view.bids[0].seat if view.bids else view.seat]
    return table_of(view.rules, (opener, view.dice_in_play - opener))


def _hand_number(view: TurnView) -> int:
    return list(rolls(len(view.hand))).index(tuple(sorted(view.hand)))
