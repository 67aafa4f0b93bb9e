"""Makes new puzzles, by having bots play rounds of fresh dice until a turn has a clear answer."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from random import Random
from typing import NamedTuple

from coach.puzzles.answers import Answer, can_be_set, clear_answer, lead_in, plain_odds
from coach.puzzles.positions import Position
from games.bots import hard
from games.engine.commands import Call, PlaceBid
from games.engine.dice import Hand
from games.engine.rules import FACES, PRESETS
from games.engine.views import TurnView, turn_view

# The kind of answer is drawn first, and alike at every level, so nothing but thought gives it away.
CALL_SHARE = 0.4
# After looking at this many turns, an easier puzzle will do.
PATIENCE = 80


class Recipe(NamedTuple):
    presets: tuple[str, ...]
    players: tuple[int, ...]
    most_dice: int
    # By plain odds, the answer leads any other kind of move by a share of the stake in this range.
    margins: tuple[float, float]


RECIPES = {
    1: Recipe(("classic", "common"), (2,), 3, (0.6, 1.01)),
    2: Recipe(("classic", "common"), (2,), 5, (0.5, 0.85)),
    3: Recipe(("classic", "common"), (2, 3), 5, (0.4, 0.7)),
    4: Recipe(("classic", "common", "perudo"), (2, 3), 5, (0.3, 0.55)),
    5: Recipe(("classic", "common", "perudo"), (2, 3, 4), 5, (0.25, 0.45)),
}


def search(level: int, rng: Random) -> Iterator[tuple[Position, Answer] | None]:
    """Yield a puzzle, or else None, for each turn that is looked at. The caller sets the limit."""
    recipe, kind = RECIPES[level], Call.type if rng.random() < CALL_SHARE else PlaceBid.type
    low, high = recipe.margins
    turns = chain.from_iterable(_round(recipe, rng) for _ in count())
    for seen, view in enumerate(turns):
        lead = lead_in(plain_odds(view)) if can_be_set(view) else None
        fits = lead and lead.margin >= low and (lead.margin <= high or seen > PATIENCE)
        answer = clear_answer(view) if lead and fits and lead.kind == kind else None
        yield (Position.seen_in(view), answer) if answer else None


def _round(recipe: Recipe, rng: Random) -> Iterator[TurnView]:
    rules = PRESETS[rng.choice(recipe.presets)].rules
    counts = tuple(rng.randint(2, recipe.most_dice) for _ in range(rng.choice(recipe.players)))
    hands = tuple(_roll(dice, rng) for dice in counts)
    state = Position(rules, 0, hands[0], counts).state
    state = replace(state, round=replace(state.round, hands=hands))
    while True:
        view = turn_view(state)
        yield view
        # Its bids vary more than `master`'s, which under classic rules are mostly sixes.
        move = hard.choose(view, rng)
        if not isinstance(move, PlaceBid):
            return
        state, _ = move.play(state, view.seat, auto=False)


def _roll(dice: int, rng: Random) -> Hand:
    return tuple(sorted(rng.choices(FACES, k=dice)))
