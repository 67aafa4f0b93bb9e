"""Puzzles, and what an attempt at one comes to."""

from datetime import date, datetime

from liarsdice_client.models.base import Model
from liarsdice_client.models.games import LegalMoves
from liarsdice_client.models.progress import PuzzleFigures
from liarsdice_client.models.reviews import Advice, Why
from liarsdice_client.models.rounds import LiveBid, NamedMove
from liarsdice_client.models.rules import Guide, ResolvedRules


class PuzzleResult(Model):
    """`loss` is the chance of winning the game that the move gave up."""

    move: NamedMove
    solved: bool
    chance_before: float
    chance_after: float
    loss: float
    odds: float
    advice: list[Advice]
    solutions: list[NamedMove]
    why: str
    why_reason: Why


class PuzzleAttempt(PuzzleResult):
    """Only a first attempt is `counted`."""

    counted: bool
    puzzles: PuzzleFigures


class PuzzleView(Model):
    """It is the turn of `seat`, which holds `dice`. `result` is None until you have tried it."""

    id: str
    day: date | None
    ends_at: datetime | None
    game_id: str | None
    rules: ResolvedRules
    house_rules: list[str]
    guide: Guide
    seat: int
    dice: list[int]
    dice_counts: list[int]
    lives: list[int] | None
    ones_wild: bool
    palifico: bool
    locked_face: int | None
    bids: list[LiveBid]
    legal: LegalMoves
    result: PuzzleResult | None
