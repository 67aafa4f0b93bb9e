"""A player's puzzle figures."""

from datetime import UTC, date
from typing import Annotated, TypedDict

from coach.models import LEVELS, Solver
from liarsdice_server import timekeeping
from players.models import Player


class PuzzleFigures(TypedDict):
    """Only the first attempt at each puzzle counts."""

    level: Annotated[int, f"From {LEVELS[0]} to {LEVELS[-1]}."]
    streak: Annotated[int, "Daily puzzles solved on days in a row. A day ends at midnight UTC."]
    best_streak: int
    solved: int
    tried: int


def today() -> date:
    return timekeeping.now().astimezone(UTC).date()


def solver_of(player: Player) -> Solver:
    return Solver.objects.filter(player=player).first() or Solver(player=player)


def puzzle_figures(player: Player) -> PuzzleFigures:
    solver = solver_of(player)
    return {
        "level": solver.level,
        "streak": solver.streak_on(today()),
        "best_streak": solver.best_streak,
        "solved": solver.solved,
        "tried": solver.tried,
    }
