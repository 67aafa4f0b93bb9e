"""Plays seeded games between strategies and keeps the score."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import NormalDist
from time import process_time

from games.arena import asking
from games.arena.faults import Fault
from games.bots.levels import Speaker, Strategy
from games.engine.commands import Play
from games.engine.dice import SEED_BYTES, Dealer, salt_from
from games.engine.legal import out_of_turn
from games.engine.play import apply, start
from games.engine.rounds import Step
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.views import seat_view, turn_view

Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(slots=True)
class Score:
    """One seat's results. Times are seconds of processor time."""

    games: int = 0
    wins: int = 0
    decisions: int = 0
    # Blind turns on which the bot raised an exception, so that the stand-in moved for it.
    stood_in: int = 0
    thinking: float = 0.0
    slowest: float = 0.0
    # How many decisions took each time, to the nearest 10 microseconds.
    times: Counter[float] = field(default_factory=Counter)

    def note_decision(self, took: float) -> None:
        self.decisions += 1
        self.thinking += took
        self.slowest = max(self.slowest, took)
        self.times[round(took, 5)] += 1

    def add(self, other: "Score") -> None:
        self.games += other.games
        self.wins += other.wins
        self.decisions += other.decisions
        self.stood_in += other.stood_in
        self.thinking += other.thinking
        self.slowest = max(self.slowest, other.slowest)
        self.times.update(other.times)

    @property
    def p99(self) -> float:
        """The time that at most one decision in a hundred exceeded."""
        slower = 0
        for took in sorted(self.times, reverse=True):
            slower += self.times[took]
            if slower * 100 > self.decisions:
                return min(took, self.slowest)
        return 0.0

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the win rate, which stays sound near 0 and 1."""
        pull = Z_95**2 / self.games
        centre = self.rate + pull / 2
        reach = sqrt(pull * self.rate * (1 - self.rate) + pull**2 / 4)
        return max((centre - reach) / (1 + pull), 0.0), min((centre + reach) / (1 + pull), 1.0)


def play_match(
    lineup: Sequence[Strategy],
    *,
    rules: Rules,
    seed: int,
    games: Iterable[int],
    record: Callable[[int, Sequence[Step]], None] | None = None,
) -> list[Score]:
    """Play the games with these numbers. Each follows from the seed and its number alone.

    `record` is given each game's number and its steps, from the deal to the end.
    """
    scores = [Score() for _ in lineup]
    for number in games:
        dealt = _deal(len(lineup), rules, seed, number)
        try:
            steps = [dealt, *play_game(lineup, dealt[0], f"{seed}:{number}", scores)]
        except Fault as fault:
            fault.game = number
            raise
        if record:
            record(number, steps)
    return scores


def play_game(
    lineup: Sequence[Strategy], state: State, seed: str, scores: Sequence[Score]
) -> list[Step]:
    """Play a game to its end, add it to the scores, and return each step after this state."""
    speakers = {seat: each for seat, bot in enumerate(lineup) if (each := asking.speaker_of(bot))}
    rngs = [Random(f"{seed}:{seat}") for seat in range(len(lineup))]
    order, steps = Random(f"{seed}:order"), []
    while not state.over:
        spoken = _out_of_turn(state, speakers, rngs, scores, order)
        state, events = apply(state, spoken or _on_turn(state, lineup, rngs, scores))
        steps.append((state, events))
    for seat, score in enumerate(scores):
        score.games += 1
        score.wins += seat == state.winner
    return steps


def _out_of_turn(
    state: State,
    speakers: Mapping[int, Speaker],
    rngs: Sequence[Random],
    scores: Sequence[Score],
    order: Random,
) -> Play | None:
    """Ask those who may speak, in an order drawn afresh, until one of them does."""
    seats = [seat for seat in speakers if out_of_turn(state, seat)]
    order.shuffle(seats)
    for seat in seats:
        view, began = seat_view(state, seat), process_time()
        if move := asking.off_turn(speakers[seat], view, rngs[seat]):
            scores[seat].note_decision(process_time() - began)
            return Play(seat, move, state.turn)
    return None


def _on_turn(
    state: State, lineup: Sequence[Strategy], rngs: Sequence[Random], scores: Sequence[Score]
) -> Play:
    view, began = turn_view(state), process_time()
    seat = view.seat
    move, stood_in = asking.on_turn(lineup[seat], view, rngs[seat])
    scores[seat].note_decision(process_time() - began)
    scores[seat].stood_in += stood_in
    return Play(seat, move)


def opening(seats: int, *, rules: Rules, seed: int, number: int) -> State:
    """Return a freshly dealt game. Seats take turns to open, so that none gains by it."""
    state, _ = _deal(seats, rules, seed, number)
    return state


def _deal(seats: int, rules: Rules, seed: int, number: int) -> Step:
    """An export verifies only if its own seed chose the opener, so draw until one chooses ours."""
    seeds, salt = Random(f"{seed}:{number}:dice"), salt_from([""] * seats)
    while True:
        dealer = Dealer(seeds.randbytes(SEED_BYTES), salt)
        if dealer.opener(seats) == number % seats:
            return start(rules=rules, max_missed=1, dealer=dealer, bots=[True] * seats)
