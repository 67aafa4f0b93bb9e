"""Puzzles whose answer a test knows."""

from functools import cache

from coach.models import Puzzle
from coach.puzzles.answers import clear_answer
from coach.puzzles.positions import Position
from coach.selectors.figures import today
from games.engine.rules import CLASSIC
from games.engine.state import Bid
from liarsdice_server import timekeeping
from tests.support.checkout import ROOT
from tests.support.clients import Game, ok

# Three fives cannot be there.
SURE_CALL = Position(CLASSIC, 1, (2, 3), (2, 2), (Bid(0, 3, 5),))
RIGHT, WRONG = {"type": "call"}, {"type": "bid", "quantity": 4, "face": 6}


@cache
def _answer():
    return clear_answer(SURE_CALL.view)


def sure_call(level=1, **fields):
    position, now = SURE_CALL.write(), timekeeping.now()
    return Puzzle.objects.create(
        position=position, answer=_answer(), level=level, created_at=now, **fields
    )


def stock_puzzles():
    """Set today's puzzle and a beginner's next, so that no request makes one. Gives today's id."""
    sure_call()
    return (Puzzle.objects.filter(day=today()).first() or sure_call(day=today())).id


def stock_puzzles_of(deployment):
    """The same for a real server, whose own puzzles would differ from run to run."""
    path = f"import sys; sys.path.append({str(ROOT)!r})"
    deployment.run("shell", "-c", f"{path}; import {__name__} as here; here.stock_puzzles()")


def with_a_blunder(*players):
    """A game in play, and the player who raised ten twos where they should have called."""
    game = Game(*players, rules={"preset": "common"})
    ok(game.bid(10, 2))
    blunderer = game.mover
    ok(game.bid(10, 3))
    ok(game.call())
    return game, blunderer
