"""Puzzles, first attempts at them, and each player's figures."""

import uuid
from datetime import date, timedelta

from django.db import models
from django.db.models import Q

from games.models import Game
from players.models import Player

LEVELS = range(1, 6)
POINTS_PER_LEVEL = 10


class Puzzle(models.Model):
    """A day's puzzle, one player's own mistake, or else one of the supply that all share."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    position = models.JSONField()
    answer = models.JSONField(help_text="Secret until a player has made an attempt.")
    level = models.PositiveSmallIntegerField()
    day = models.DateField(null=True, unique=True, help_text="In UTC.")
    owner = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    move = models.PositiveIntegerField(null=True, help_text="An index into its review's moves.")
    created_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_puzzle_for_a_mistake", fields=["game", "move"]),
            models.CheckConstraint(
                name="a_mistake_has_its_owner",
                condition=Q(owner=None, game=None, move=None)
                | Q(owner__isnull=False, game__isnull=False, move__isnull=False, day=None),
            ),
        ]


class Attempt(models.Model):
    """A player's first attempt at a puzzle. Later ones are answered, and not kept."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="attempts")
    move = models.JSONField()
    solved = models.BooleanField()
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_attempt_counts", fields=["player", "puzzle"])
        ]


class SearchedGame(models.Model):
    """A reviewed game that has been searched for one player's mistakes."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="searched_once", fields=["player", "game"])]


class Solver(models.Model):
    """A player's running figures, which outlast the attempts that they came from."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    points = models.PositiveSmallIntegerField(default=0, help_text="They decide the level.")
    tried = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0, help_text="As it stood on `streak_day`.")
    streak_day = models.DateField(null=True, help_text="Of the last daily puzzle that counted.")
    best_streak = models.PositiveIntegerField(default=0)

    @property
    def level(self) -> int:
        return LEVELS[self.points // POINTS_PER_LEVEL]

    def streak_on(self, day: date) -> int:
        """A streak stands until a whole day has gone by without its puzzle."""
        unbroken = self.streak_day and day - self.streak_day <= timedelta(days=1)
        return self.streak if unbroken else 0
