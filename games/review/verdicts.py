"""The verdict on one move. It is given a seat's view, and so never a hidden die."""

from games.bots import master
from games.bots.master import judging
from games.engine.commands import Exact, PlaceBid
from games.engine.notation import write_move
from games.review import hints
from games.review.shapes import ReviewedMove
from games.review.turns import PLAYER, Turn

# The least share of the round's stake that each gives up. Shares, because a die is worth less at
# a large table, where no single move could otherwise be a blunder.
ERRORS = {"blunder": 0.3, "mistake": 0.15, "inaccuracy": 0.06}
GRADES = ("best", "good", *reversed(ERRORS))


def verdict(turn: Turn) -> ReviewedMove:
    view, move = turn.view, turn.move
    policy = master.policy(view)
    loss, grade = 0.0, None
    if turn.made_by == PLAYER and move in policy:
        grade = "best"
    # A kind of move that `master` has not learned gets no grade.
    elif turn.made_by == PLAYER and move in (losses := judging.losses(view)):
        loss = losses[move]
        share = loss and loss / judging.stake(view)
        grade = next((name for name, least in ERRORS.items() if share >= least), "good")
    bid = move if isinstance(move, PlaceBid) else view.standing
    return {
        "round": turn.round,
        "seat": view.seat,
        "move": write_move(move),
        "made_by": turn.made_by,
        "odds": hints.odds(view, bid) if bid else 1.0,
        "exact_odds": hints.exact_odds(view) if isinstance(move, Exact) else None,
        "advice": hints.advice(policy),
        "loss": round(loss, hints.DIGITS),
        "grade": grade,
    }
