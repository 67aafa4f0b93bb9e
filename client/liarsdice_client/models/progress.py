"""A player's own progress."""

from datetime import datetime

from liarsdice_client.models.base import Model


class TrendPoint(Model):
    """`loss` is the chance of winning that your `moves` graded moves gave up in that game."""

    game_id: str
    ended_at: datetime
    won: bool
    loss: float
    moves: int


class Example(Model):
    """`move` is an index into the `moves` of that game's review."""

    game_id: str
    round: int
    move: int
    loss: float


class Habit(Model):
    """`habit` is a stable code, and `cost` is the chance of winning that it gives up a game."""

    habit: str
    name: str
    advice: str
    cost: float
    shown_in: int
    games: list[Example]


class BotRecord(Model):
    level: str
    games: int
    wins: int
    losses: int


class PuzzleFigures(Model):
    level: int
    streak: int
    best_streak: int
    solved: int
    tried: int


class Progress(Model):
    """`trend` and `habits` rest on `games` reviewed games. Review the `unreviewed` to add them."""

    games: int
    games_needed: int
    trend: list[TrendPoint]
    habits: list[Habit]
    unreviewed: list[str]
    reviewing: int
    bots: list[BotRecord]
    puzzles: PuzzleFigures
