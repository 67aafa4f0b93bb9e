"""Takes an attempt at a puzzle, and counts it if it is the player's first."""

from datetime import date, timedelta

from django.db import IntegrityError, transaction

from coach.models import LEVELS, POINTS_PER_LEVEL, Attempt, Puzzle, Solver
from coach.puzzles.positions import Position
from coach.selectors.figures import puzzle_figures
from coach.selectors.puzzles import PuzzleAttempt, end_of, result_of
from games.engine.commands import Move
from games.engine.notation import write_move
from games.engine.refusals import IllegalMove
from games.selectors.views import legal_view
from games.services.idempotency import IdempotencyKey, once
from games.words.refusals import explain
from liarsdice_server import limits, timekeeping
from liarsdice_server.problems import Problem
from players.models import Player

# So a player settles at the level where they solve three puzzles in five.
GAINED, LOST = 2, 3
MOST_POINTS = len(LEVELS) * POINTS_PER_LEVEL - 1
# For someone who is thinking as midnight comes.
GRACE = timedelta(minutes=15)


def attempt(
    *, puzzle: Puzzle, player: Player, move: Move, idempotency_key: IdempotencyKey | None = None
) -> PuzzleAttempt:
    state = Position.read(puzzle.position).state
    assert state.to_move is not None
    if objection := move.objection(state, state.to_move):
        refusal = IllegalMove(objection, state)
        raise Problem(refusal.code, explain(refusal), legal=legal_view(refusal.legal))
    limits.spend(("puzzle_attempt", player.id))
    result = result_of(puzzle, move)

    @transaction.atomic
    def keep() -> bool:
        # Its unique key is what makes a double tap, or a race, count once.
        Attempt.objects.create(
            player=player,
            puzzle=puzzle,
            move=write_move(move),
            solved=result["solved"],
            created_at=timekeeping.now(),
        )
        if idempotency_key:
            idempotency_key.receipt(puzzle.id).save(force_insert=True)
        _count(player, puzzle, solved=result["solved"])
        return True

    try:
        counted = once(idempotency_key, keep, replay=lambda _: True)
    except IntegrityError:
        counted = False
    return {**result, "counted": counted, "puzzles": puzzle_figures(player)}


def _count(player: Player, puzzle: Puzzle, *, solved: bool) -> None:
    solver, _ = Solver.objects.select_for_update().get_or_create(player=player)
    solver.tried += 1
    solver.solved += solved
    if puzzle.day:
        _count_day(solver, puzzle.day, solved=solved)
    elif not puzzle.owner_id:
        solver.points = min(max(solver.points + (GAINED if solved else -LOST), 0), MOST_POINTS)
    solver.save()


def _count_day(solver: Solver, day: date, *, solved: bool) -> None:
    overtaken = solver.streak_day and solver.streak_day >= day
    if not overtaken and timekeeping.now() < end_of(day) + GRACE:
        solver.streak = solver.streak_on(day) + 1 if solved else 0
        solver.streak_day, solver.best_streak = day, max(solver.best_streak, solver.streak)
