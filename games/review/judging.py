"""Judges one position from a seat's view, and so never sees a hidden die.

A move's chance is that of winning the game if it is made and everyone then plays as `master`, with
the rivals' hands weighed by their bids. Against `master`, what a player's moves give up by this
measure adds up, on average, to the games that they lose by them.
"""

from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass
from math import hypot

from games.bots import master
from games.engine.commands import Call, Exact, Move, PlaceBid
from games.engine.views import TurnView
from games.review import why
from games.review.chances import chance_after, if_round_lost, if_round_won
from games.review.coverage import covers, is_solved
from games.review.playouts import play_out
from games.review.reading import Estimate, Reading, plain, read
from games.review.shapes import BEST, DIGITS, ERRORS, GOOD, Why
from games.review.solved import follow

# A table leaves a trace of many poor moves. Only from this share is a move one of `master`'s.
RAREST = 0.01
# A move is called an error only if its loss is this many standard errors above nothing.
CLEAR = 2.5


@dataclass(frozen=True, slots=True)
class Verdict:
    chance_before: float
    chance_after: float
    # Their difference, which is never below 0, and is 0 for a move that `master` also makes.
    loss: float
    # What `loss` leaves out. `edge - loss` is how the move compares with `master`'s mix of moves.
    edge: float
    grade: str
    why: Why


@dataclass(frozen=True, slots=True)
class Judgement:
    reading: Reading
    # How often `master` makes each move.
    advice: Mapping[Move, float]
    # The chance of winning the game after each move, and its standard error: 0 where it is exact.
    chances: Mapping[Move, float]
    noise: Mapping[Move, float]

    @property
    def chance(self) -> float:
        """The chance of winning the game if the mover follows the advice."""
        return sum(self.chances[move] * share for move, share in self.advice.items())

    @property
    def stake(self) -> float:
        """How much likelier the mover is to win the game if a rival loses the round than they."""
        view, rivals = self.reading.view, self.reading.hands
        return sum(if_round_won(view, s) - if_round_lost(view, s) for s in rivals) / len(rivals)

    def verdict(self, move: Move) -> Verdict:
        move = _listed(move)
        usual, after = round(self.chance, DIGITS), round(self.chances[move], DIGITS)
        before = after if move in self.advice else max(usual, after)
        grade = self._grade(move, before - after)
        better = self._best_advice() if grade in ERRORS else None
        return Verdict(
            chance_before=before,
            chance_after=after,
            loss=round(before - after, DIGITS),
            edge=round(before - usual, DIGITS),
            grade=grade,
            why=why.explain(self.reading, move, better),
        )

    def _grade(self, move: Move, loss: float) -> str:
        if move in self.advice:
            return BEST
        noise = hypot(self.noise[move], *(self.noise[m] * p for m, p in self.advice.items()))
        if loss <= CLEAR * noise:
            return GOOD
        return next((name for name, least in ERRORS.items() if loss >= least * self.stake), GOOD)

    def _best_advice(self) -> Move:
        return max(self.advice, key=self.advice.__getitem__)


def judge(
    view: TurnView, only: Collection[Move] | None = None, *, masters: Container[int] | None = None
) -> Judgement | None:
    """Value every legal move or, more quickly, `only` those and the ones that `master` makes.

    `masters` are the seats that `master` plays, by default all. Less is read into the others' bids.
    Return None if the position, or one of those moves, cannot be judged.
    """
    moves = [_listed(move) for move in (view.legal.moves() if only is None else only)]
    if not covers(view) or not all(isinstance(move, PlaceBid | Call | Exact) for move in moves):
        return None
    reading, advice = read(view, masters), _usual_moves(view)
    shares = {**advice, **dict.fromkeys(moves, 1.0)}
    bids = {move: share for move, share in shares.items() if isinstance(move, PlaceBid)}
    found = {move: Estimate(_ending(reading, move)) for move in shares if move not in bids}
    if is_solved(view):
        found |= {bid: follow(reading, bid, share=share) for bid, share in bids.items()}
    elif bids:
        found.update(play_out(reading, bids).items())
    chances = {move: min(max(each.chance, 0.0), 1.0) for move, each in found.items()}
    return Judgement(reading, advice, chances, {move: each.noise for move, each in found.items()})


def _usual_moves(view: TurnView) -> dict[Move, float]:
    kept = {move: share for move, share in master.policy(view).items() if share >= RAREST}
    return {move: share / sum(kept.values()) for move, share in kept.items()}


def _listed(move: Move) -> Move:
    return plain(move) if isinstance(move, PlaceBid) else move


def _ending(reading: Reading, move: Move) -> float:
    view, bid = reading.view, reading.view.bids[-1]
    return sum(
        float(chance) * chance_after(view, move, by=view.seat, bidder=bid.seat, spare=spare)
        for spare, chance in enumerate(reading.counts(bid), -bid.quantity)
    )
