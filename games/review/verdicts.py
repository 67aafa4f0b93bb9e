"""The verdict on one move. It is given a seat's view, and so never a hidden die."""

from collections.abc import Container

from games.bots import master
from games.bots.master import judging
from games.bots.master.coverage import covers
from games.engine.commands import Exact, Move
from games.engine.notation import write_move
from games.review import hints, odds
from games.review.shapes import ReviewedMove
from games.review.turns import PLAYER, Turn

# The least share of the round's stake that each gives up. Shares, because a die is worth less at
# a large table, where no single move could otherwise be a blunder.
ERRORS = {"blunder": 0.3, "mistake": 0.15, "inaccuracy": 0.06}
GRADES = ("best", "good", *reversed(ERRORS))


def verdict(turn: Turn) -> ReviewedMove:
    """Give the exact odds of any move, and a verdict only where `master` can judge."""
    view, move = turn.view, turn.move
    policy = master.policy(view) if covers(view) else {}
    loss, grade = _graded(turn, policy) if policy and turn.made_by == PLAYER else (0.0, None)
    reviewed: ReviewedMove = {
        "round": turn.round,
        "seat": view.seat,
        "move": write_move(move),
        "made_by": turn.made_by,
        "odds": odds.of_claim(view, move),
        "exact_odds": odds.of_exact(view) if isinstance(move, Exact) else None,
        "advice": hints.advice(policy),
        "loss": round(loss, hints.DIGITS),
        "grade": grade,
    }
    if not view.on_turn:
        reviewed["out_of_turn"] = True
    if odds.doubts_pass(view, move):
        reviewed["doubts_pass"] = True
    return reviewed


def _graded(turn: Turn, policy: Container[Move]) -> tuple[float, str | None]:
    if turn.move in policy:
        return 0.0, "best"
    loss = judging.losses(turn.view).get(turn.move)
    # A kind of move that `master` has not learned gets no grade.
    if loss is None:
        return 0.0, None
    share = loss and loss / judging.stake(turn.view)
    return loss, next((name for name, least in ERRORS.items() if share >= least), "good")
