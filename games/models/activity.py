"""Running totals behind the admin's charts, so that no page has to read the big tables."""

from django.db import models


class Activity(models.Model):
    """One hour of play."""

    hour = models.DateTimeField(primary_key=True)
    counted_until = models.DateTimeField(help_text="The newest row's is where counting resumes.")
    active_games = models.PositiveIntegerField(default=0, help_text="As the hour ended.")
    moves = models.PositiveIntegerField(default=0)
    turns = models.PositiveIntegerField(default=0, help_text="Of people, taken or missed.")
    missed = models.PositiveIntegerField(default=0)
    new_players = models.PositiveIntegerField(default=0)
    active_players = models.PositiveIntegerField(default=0, help_text="First seen today.")
    finished_games = models.PositiveIntegerField(default=0)
    finished_rounds = models.PositiveIntegerField(default=0, help_text="In those games.")
    finished_seconds = models.FloatField(default=0, help_text="That those games lasted.")


class ActivePlayer(models.Model):
    """Someone who has moved on the day being counted. The rows go when the day ends."""

    player_id = models.UUIDField(primary_key=True)
