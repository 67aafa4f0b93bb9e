"""The training loop, which can be stopped and taken up again with the same result."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from games.bots.master import boxed, chances, general, network
from games.bots.master.positions import Array
from training.selfplay import experience, learning, tables, whole_games
from training.selfplay.boxed_rounds import BoxedRounds
from training.selfplay.rounds import Rounds

ROUNDS_IN_A_PASS, BATCH = 3072, 768
# The weights that are kept are an average, in which each pass has this share.
AVERAGING = 0.01
SAVE_EVERY = 25
SHIPPED = Path(general.__file__).parent

Arrays = dict[str, Array]


class Course(NamedTuple):
    number: int
    deal: Callable[[int, np.random.Generator], experience.Practice]
    passes: int
    # Each falls geometrically from the first value to the second.
    learning_rates: tuple[float, float]
    pulls: tuple[float, float]
    width: int = 80


def _deal(mix: tables.Mix, count: int, lots: np.random.Generator) -> Rounds:
    return Rounds(tables.games_under_way(count, lots, mix), lots)


ANY_TABLE = Course(1, partial(_deal, tables.ANY), 2000, (2e-3, 2e-4), (0.12, 0.025))
# Each of these goes on from the first course's network, and may forget the other's tables.
DUELS = Course(2, partial(_deal, tables.DUELS), 1200, (8e-4, 6e-5), (0.04, 0.015))
CROWDS = Course(3, partial(_deal, tables.CROWDS), 1200, (6e-4, 6e-5), (0.03, 0.015))
BOXED = Course(4, BoxedRounds, 900, (3e-3, 2e-4), (0.12, 0.025), width=48)


class Learner:
    """The weights, Adam's two running means, and the average."""

    PARTS = ("weights", "mean", "square", "average")

    def __init__(self, weights: Arrays) -> None:
        self.weights, self.passes = weights, 0
        self.mean = {name: np.zeros_like(values) for name, values in weights.items()}
        self.square = {name: np.ones_like(values) for name, values in weights.items()}
        self.average = {name: values.copy() for name, values in weights.items()}

    def step(self, gradients: Arrays, rate: float) -> None:
        for name, gradient in gradients.items():
            self.mean[name] += 0.1 * (gradient - self.mean[name])
            self.square[name] += 0.01 * (gradient * gradient - self.square[name])
            self.weights[name] -= rate * self.mean[name] / (np.sqrt(self.square[name]) + 1e-4)

    def end_pass(self) -> None:
        self.passes += 1
        for name, values in self.weights.items():
            self.average[name] += max(AVERAGING, 4 / (self.passes + 3)) * (
                values - self.average[name]
            )

    def save(self, path: Path) -> None:
        arrays = {f"{part}.{n}": v for part in self.PARTS for n, v in getattr(self, part).items()}
        unfinished = path.with_suffix(".part.npz")
        np.savez(unfinished, allow_pickle=False, passes=self.passes, **arrays)
        unfinished.replace(path)

    def restore(self, path: Path) -> None:
        with np.load(path) as saved:
            self.passes = int(saved["passes"])
            for part in self.PARTS:
                setattr(self, part, {name: saved[f"{part}.{name}"] for name in self.weights})


def run(seed: int, folder: Path) -> None:
    """Rebuild the two general networks, and the chances of winning, from their parent's play."""
    first = _halved(train(ANY_TABLE, seed, folder))
    parent = {name: values.astype(np.float32) for name, values in first.items()}
    terms = whole_games.fit(parent, seed)
    np.savez_compressed(SHIPPED / chances.WEIGHTS_FILE, terms=terms.astype(np.float32))
    for course, name in ((DUELS, general.DUELS_FILE), (CROWDS, general.CROWDS_FILE)):
        weights = _halved(train(course, seed, folder, parent))
        np.savez_compressed(SHIPPED / name, allow_pickle=False, **weights)


def run_boxed(seed: int, folder: Path) -> None:
    weights = _halved(train(BOXED, seed, folder))
    np.savez_compressed(SHIPPED / boxed.WEIGHTS_FILE, allow_pickle=False, **weights)


def _halved(weights: Arrays) -> Arrays:
    return {name: values.astype(np.float16) for name, values in weights.items()}


def train(course: Course, seed: int, folder: Path, start: Arrays | None = None) -> Arrays:
    if start is None:
        lots = np.random.default_rng([seed])
        start = learning.first_weights(course.deal(1, lots).seen(), lots, course.width)
    learner, passes = Learner({name: each.copy() for name, each in start.items()}), course.passes
    checkpoint = folder / f"network-{course.number}-{seed}-{passes}.npz"
    if checkpoint.exists():
        learner.restore(checkpoint)
    numbers = range(learner.passes, passes)
    for number in tqdm(numbers, "Self-play", initial=learner.passes, total=passes, unit="pass"):
        _pass(learner, course, np.random.default_rng([seed, course.number, number]))
        if learner.passes % SAVE_EVERY == 0 or learner.passes == passes:
            learner.save(checkpoint)
    return learner.average


def _pass(learner: Learner, course: Course, lots: np.random.Generator) -> None:
    progress, schedules = learner.passes / course.passes, (course.learning_rates, course.pulls)
    rate, pull = (first * (last / first) ** progress for first, last in schedules)
    rounds = course.deal(ROUNDS_IN_A_PASS, lots)
    all_seen, all_lessons = experience.play(learner.weights, rounds, lots)
    order = lots.permutation(len(all_lessons.move))
    for rows in np.array_split(order, max(len(order) // BATCH, 1)):
        seen, lessons = experience.some(all_seen, rows), experience.some(all_lessons, rows)
        layers = network.run(learner.weights, seen)
        slopes = learning.errors(layers, seen, lessons, pull)
        learner.step(learning.gradients(learner.weights, seen, layers, slopes), rate)
    learner.end_pass()
