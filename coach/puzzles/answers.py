"""Finds a position's answer, if it has a clear one, and marks a move against it.

Each move is valued twice: by `master`'s reading of the bids and its play from there on, and by
plain odds, which know no bot. An answer is clear only if the two agree.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple, TypedDict

from games.bots import master
from games.engine.commands import Call, Move, PlaceBid
from games.engine.events import NamedMove
from games.engine.notation import read_move, write_move
from games.engine.views import TurnView
from games.review import hints, why
from games.review.chances import chance_after, if_round_lost, if_round_won
from games.review.coverage import covers, live_seats
from games.review.judging import judge
from games.review.odds import of_standing
from games.review.reading import Reading, plain, read
from games.review.shapes import DIGITS, Advice, Why

# These are shares of the round's stake. A move this near the best solves the puzzle.
AS_GOOD = 0.15
# By plain odds too, each move that fails is at least this far behind the answer.
WORSE = 0.1
# Any other kind of move, such as a call where the answer is a bid, is this far behind both ways.
CLEAR = 0.2
# A call that wins this often needs no lead by plain odds: even a true raise lets the round go on.
SURE_CALL = 0.95
# `master` itself gives the answer at least this often.
AGREED = 0.75
# No more than this share of the legal moves may solve a puzzle.
MOST_SOLVING = 0.4


class Answer(TypedDict):
    advice: list[Advice]
    solutions: list[NamedMove]
    # Of winning the game, if the advice is followed, and after each legal move.
    chance: float
    chances: list[tuple[NamedMove, float]]
    masters: list[int]


class Lead(NamedTuple):
    """The kind of move that does best, and how far ahead of any other kind it is."""

    kind: str
    margin: float


class Mark(NamedTuple):
    solved: bool
    chance_before: float
    chance_after: float
    why: Why


def plain_odds(view: TurnView) -> dict[Move, float]:
    """Value each move as if every unseen die were a fair roll, and a bid were called at once."""
    fair, seats = Reading(view, read(replace(view, bids=())).hands), live_seats(view)
    rival = seats[(seats.index(view.seat) + 1) % len(seats)]
    stake = if_round_won(view, rival) - if_round_lost(view, rival)

    def value(bid: PlaceBid, ending: Move, by: int, bidder: int) -> float:
        return sum(
            float(chance) * chance_after(view, ending, by=by, bidder=bidder, spare=spare)
            for spare, chance in enumerate(fair.counts(bid), -bid.quantity)
        )

    return {
        move: value(move, Call(), rival, view.seat) / stake
        if isinstance(move, PlaceBid)
        else value(plain(view.bids[-1]), move, view.seat, view.bids[-1].seat) / stake
        for move in view.legal.moves()
    }


def lead_in(values: Mapping[Move, float]) -> Lead:
    best = max(values, key=values.__getitem__)
    others = [value for move, value in values.items() if move.type != best.type]
    return Lead(best.type, values[best] - max(others, default=values[best]))


def can_be_set(view: TurnView) -> bool:
    """Whether there is a bid to answer, and a hand, the counts and the bids are all that matter."""
    shown = view.legal.show or any(bid.show for bid in view.bids)
    simple = not (shown or view.blind or view.passes or view.legal.can_pass)
    return bool(view.bids) and view.on_turn and simple and covers(view)


def clear_answer(view: TurnView, masters: Collection[int] = ()) -> Answer | None:
    """`masters` are the seats that `master` played, whose bids give more away."""
    if not can_be_set(view):
        return None
    odds = plain_odds(view)
    if 1 - of_standing(view) >= SURE_CALL:
        ceiling = odds[Call()] - CLEAR - WORSE
        odds |= {move: min(odds[move], ceiling) for move in odds if isinstance(move, PlaceBid)}
    lead, sound = lead_in(odds), _near(odds, max(odds.values()))
    # Judging is the slow part, so it comes last.
    if lead.margin < CLEAR or sum(master.policy(view).get(move, 0) for move in sound) < AGREED:
        return None
    if not (judged := judge(view, masters=masters)):
        return None
    values = {move: judged.chances[move] / judged.stake for move in odds}
    best = _near(values, max(values.values()))
    advice = {move: judged.advice[move] for move in sound if move in best and move in judged.advice}
    theirs, agreed = lead_in(values), sum(advice.values())
    if theirs.kind != lead.kind or theirs.margin < CLEAR or agreed < AGREED:
        return None
    advice = {move: share / agreed for move, share in advice.items()}
    usual = sum(values[move] * share for move, share in advice.items())
    solving, fails_below = _near(values, usual), min(odds[move] for move in advice) - WORSE
    if (
        len(solving) > MOST_SOLVING * len(odds)
        or any(move.type != lead.kind for move in solving)
        or any(odds[move] > fails_below for move in odds if move not in solving)
    ):
        return None
    return {
        "advice": hints.advice(advice),
        "solutions": [write_move(move) for move in solving],
        "chance": round(usual * judged.stake, DIGITS),
        "chances": [(write_move(move), round(judged.chances[move], DIGITS)) for move in odds],
        "masters": sorted(masters),
    }


def _near(values: Mapping[Move, float], level: float) -> list[Move]:
    """Return the moves that are about as good as that, or better, with the best first."""
    near = (move for move, value in values.items() if value >= level - AS_GOOD)
    return sorted(near, key=lambda move: -values[move])


def mark(view: TurnView, answer: Answer, move: Move) -> Mark:
    """The move must be legal. As in a review, one that is advised gives up nothing."""
    move = plain(move) if isinstance(move, PlaceBid) else move
    advised = [read_move(each["move"]) for each in answer["advice"]]
    after = next(chance for each, chance in answer["chances"] if read_move(each) == move)
    before = after if move in advised else max(answer["chance"], after)
    solved = solves(answer, move)
    reason = why.explain(read(view, answer["masters"]), move, None if solved else advised[0])
    return Mark(solved, before, after, reason)


def solves(answer: Answer, move: Move) -> bool:
    return write_move(plain(move) if isinstance(move, PlaceBid) else move) in answer["solutions"]
