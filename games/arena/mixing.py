"""Works out how often a strategy makes each move, exactly where that is possible."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from math import isclose
from random import Random

from games.arena.faults import Fault, ask, legal_move
from games.bots import hard, master
from games.bots.levels import Strategy
from games.engine.commands import Move
from games.engine.views import TurnView

Policy = Callable[[TurnView], Mapping[Move, float]]


class Mix:
    """A strategy's policy: the one that it offers, or else a tally of its answers."""

    def __init__(self, strategy: Strategy, *, samples: int, seed: int) -> None:
        self.strategy, self.samples, self.rng = strategy, samples, Random(seed)
        self.offered: Policy | None = getattr(strategy, "policy", None)
        for level in (hard, master):
            if strategy is level.choose:
                self.offered = level.policy
        self.sampled = False
        # It has varied its answer without drawing from `rng`, so no one answer can be trusted.
        self.unsteady = False

    def __call__(self, view: TurnView) -> Mapping[Move, float]:
        if self.offered:
            return _checked(view, ask(self.offered, view))
        before = self.rng.getstate()
        move = self._answer(view)
        if not self.unsteady and self.rng.getstate() == before:
            if self._answer(view) == move:
                return {move: 1.0}
            self.unsteady = True
        self.sampled = True
        tally = Counter([move, *(self._answer(view) for _ in range(self.samples - 1))])
        return {move: count / self.samples for move, count in tally.items()}

    def _answer(self, view: TurnView) -> Move:
        return legal_move(view, ask(self.strategy, view, self.rng))


def _checked(view: TurnView, chances: object) -> Mapping[Move, float]:
    if isinstance(chances, Mapping):
        with suppress(TypeError, ValueError):
            made = {legal_move(view, move): float(p) for move, p in chances.items() if p != 0}
            if min(made.values()) > 0 and isclose(sum(made.values()), 1, abs_tol=1e-4):
                return made
    raise Fault(view, "has a policy that did not map moves to chances that add up to 1")
