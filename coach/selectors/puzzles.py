"""Which puzzles a player may have, and how each is shown. Only `result` tells of the answer."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Any, TypedDict, cast
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from coach.models import Attempt, Puzzle
from coach.puzzles.positions import Position
from coach.selectors.figures import PuzzleFigures, puzzle_figures
from games.engine.commands import Move
from games.engine.events import NamedMove, placed
from games.engine.notation import read_move, write_move
from games.engine.rules import as_data
from games.review.odds import of_claim
from games.review.shapes import DIGITS, Advice, Why
from games.review.wording import sentence
from games.selectors.guide import guide
from games.selectors.shapes import Guide, LegalMoves, LiveBid, ResolvedRules
from games.selectors.views import legal_view
from games.words.rules import differences
from languages.messages import because
from liarsdice_server.problems import Problem
from players.models import Player

NO_SUCH_PUZZLE = because("no_such_puzzle", "There is no such puzzle. Ask for the next one.")


class PuzzleResult(TypedDict):
    move: NamedMove
    solved: Annotated[bool, "The move is one of `solutions`."]
    chance_before: Annotated[float, "Of winning the game, by the hand and the bids."]
    chance_after: Annotated[float, "The same once the move is made."]
    loss: Annotated[float, "`chance_before - chance_after`. A solution gives up little or none."]
    odds: Annotated[float, "That the bid made or answered is true, by the dice in sight."]
    advice: Annotated[list[Advice], "The solutions that `master` makes, likeliest first."]
    solutions: Annotated[list[NamedMove], "Every move that is about as good, the best first."]
    why: Annotated[str, "One sentence in the reader's language."]
    why_reason: Annotated[Why, "The same for programs."]


class PuzzleAttempt(PuzzleResult):
    counted: Annotated[bool, "False if you had tried this puzzle before. It then changes nothing."]
    puzzles: PuzzleFigures


class PuzzleView(TypedDict):
    id: UUID
    day: Annotated[date | None, "Null unless it is a daily puzzle."]
    ends_at: Annotated[datetime | None, "When the next daily puzzle takes its place."]
    game_id: Annotated[UUID | None, "Null unless it is a mistake of yours, from this game."]
    rules: ResolvedRules
    house_rules: Annotated[list[str], "How the rules differ from classic, in plain sentences."]
    guide: Guide
    seat: Annotated[int, "Yours. It is your turn."]
    dice: Annotated[list[int], "Your hand."]
    dice_counts: Annotated[list[int], "For each seat, yours included. 0 for one that is out."]
    lives: Annotated[list[int] | None, "For each seat. Null where dice are lost."]
    ones_wild: bool
    palifico: bool
    locked_face: int | None
    bids: list[LiveBid]
    legal: LegalMoves
    result: Annotated[PuzzleResult | None, "Of your first attempt. Null until you have made it."]


def find(puzzle_id: UUID, player: Player) -> Puzzle:
    """Another player's mistake is not told apart from a puzzle that does not exist."""
    puzzle = Puzzle.objects.filter(Q(owner=None) | Q(owner=player), id=puzzle_id).first()
    if puzzle is None:
        raise Problem("not_found", NO_SUCH_PUZZLE)
    return puzzle


def untried_by(player: Player) -> QuerySet[Puzzle]:
    """Oldest first, so that a player is given the same one until they try it."""
    tried = Attempt.objects.filter(player=player, puzzle=OuterRef("pk"))
    return Puzzle.objects.filter(~Exists(tried), day=None).order_by("created_at", "id")


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), UTC)


def puzzle_view(puzzle: Puzzle, viewer: Player | None) -> PuzzleView:
    view = Position.read(puzzle.position).view
    bids = [{**placed(bid, view.rules), "pure": bid.pure} for bid in view.bids]
    first = puzzle.attempts.filter(player=viewer).first() if viewer else None
    return {
        "id": puzzle.id,
        "day": puzzle.day,
        "ends_at": end_of(puzzle.day) if puzzle.day else None,
        "game_id": puzzle.game_id,
        "rules": cast(ResolvedRules, as_data(view.rules)),
        "house_rules": differences(view.rules),
        "guide": guide(view.rules),
        "seat": view.seat,
        "dice": list(view.hand),
        "dice_counts": list(view.dice_counts),
        "lives": list(view.lives) or None,
        "ones_wild": view.ones_wild,
        "palifico": view.palifico,
        "locked_face": view.locked_face,
        "bids": cast(list[LiveBid], bids),
        "legal": legal_view(view.legal),
        "result": result_of(puzzle, read_move(first.move)) if first else None,
    }


def result_of(puzzle: Puzzle, move: Move) -> PuzzleResult:
    # Imported here, so that a process which marks no puzzle never loads numpy.
    from coach.puzzles.answers import mark

    view = Position.read(puzzle.position).view
    marked = mark(view, puzzle.answer, move)
    return {
        "move": write_move(move),
        "solved": marked.solved,
        "chance_before": marked.chance_before,
        "chance_after": marked.chance_after,
        "loss": round(marked.chance_before - marked.chance_after, DIGITS),
        "odds": of_claim(view, move),
        "advice": puzzle.answer["advice"],
        "solutions": puzzle.answer["solutions"],
        "why": sentence(marked.why),
        "why_reason": marked.why,
    }


def personal_data(player: Player) -> dict[str, Any]:
    attempts = Attempt.objects.filter(player=player).order_by("created_at")
    mistakes = Puzzle.objects.filter(owner=player).order_by("created_at")
    return {
        **puzzle_figures(player),
        "attempts": list(attempts.values("puzzle_id", "move", "solved", "created_at")),
        "mistakes": list(mistakes.values("id", "game_id", "move", "created_at")),
    }
