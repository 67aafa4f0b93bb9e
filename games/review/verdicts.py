"""One move of a review: its exact odds and, where the position can be judged, its verdict."""

from collections.abc import Container

from games.engine.commands import Exact
from games.engine.notation import write_move
from games.review import hints, odds
from games.review.judging import judge
from games.review.manners import manner_of, manners_of
from games.review.shapes import ReviewedMove
from games.review.turns import PLAYER, Turn


def verdict(turn: Turn, masters: Container[int] | None = None) -> ReviewedMove:
    """`why` is left null, to be worded from its reason whenever the review is read."""
    view, move = turn.view, turn.move
    reviewed: ReviewedMove = {
        "round": turn.round,
        "seat": view.seat,
        "move": write_move(move),
        "made_by": turn.made_by,
        "odds": odds.of_claim(view, move),
        "exact_odds": odds.of_exact(view) if isinstance(move, Exact) else None,
        "advice": [],
        "chance_before": None,
        "chance_after": None,
        "loss": 0.0,
        "edge": 0.0,
        "grade": None,
        "why": None,
        "why_reason": None,
    }
    if judgement := judge(view, only=[move], masters=masters):
        found = judgement.verdict(move)
        reviewed["advice"] = hints.advice(judgement.advice)
        if turn.made_by == PLAYER:
            reviewed["chance_before"] = found.chance_before
            reviewed["chance_after"] = found.chance_after
            reviewed["loss"], reviewed["edge"] = found.loss, found.edge
            reviewed["grade"], reviewed["why_reason"] = found.grade, found.why
            reviewed["manner"] = manner_of(view, move)
            reviewed["master_manners"] = manners_of(view, judgement.advice)
        else:
            reviewed["edge"] = found.edge - found.loss
        if masters and view.seat in masters:
            # `master` draws its move, so which one came up is luck.
            reviewed["edge"] = 0.0
    if not view.on_turn:
        reviewed["out_of_turn"] = True
    if odds.doubts_pass(view, move):
        reviewed["doubts_pass"] = True
    return reviewed
