"""A game and its seats."""

from datetime import UTC, datetime
from uuid import uuid4

from django.db import models
from django.db.models import F, Q

from games.engine.rules import MAX_SEATS, MIN_SEATS
from liarsdice_server.db.keys import ordered_uuid
from players.models import Player

MIN_TURN_SECONDS, MAX_TURN_SECONDS, DEFAULT_TURN_SECONDS = 2, 14 * 86400, 86400
MAX_MISSED, DEFAULT_MISSED = 5, 3
NEVER = datetime(9999, 1, 1, tzinfo=UTC)


class Status(models.TextChoices):
    WAITING = "waiting"
    ACTIVE = "active"
    FINISHED = "finished"
    CANCELLED = "cancelled"


LIVE = (Status.WAITING, Status.ACTIVE)
OVER = (Status.FINISHED, Status.CANCELLED)


class Visibility(models.TextChoices):
    PRIVATE = "private"
    PUBLIC = "public"


class Game(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    visibility = models.CharField(max_length=16, choices=Visibility)
    invite_code = models.CharField(max_length=32)
    max_seats = models.PositiveSmallIntegerField()
    host = models.PositiveSmallIntegerField(null=True, default=0, help_text="A seat number.")
    rules = models.JSONField(help_text="Every option, resolved when the table was made.")
    rules_version = models.PositiveSmallIntegerField()
    turn_seconds = models.PositiveIntegerField()
    max_missed = models.PositiveSmallIntegerField()
    allow_vacation = models.BooleanField(default=True)

    seed = models.CharField(max_length=64, help_text="Secret until the game is over.")
    commitment = models.CharField(max_length=64)

    version = models.PositiveIntegerField(default=0, help_text="The last event's seq.")
    # Rises with every write, private ones too, so it is never shown. Writes are conditional on it.
    revision = models.PositiveIntegerField(default=0)
    round_number = models.PositiveIntegerField(default=0)
    turn_number = models.PositiveIntegerField(default=0)
    turn_seat = models.PositiveSmallIntegerField(null=True)
    deadline = models.DateTimeField(null=True)
    # Holds the deadline in its place while the clock is paused.
    paused_deadline = models.DateTimeField(null=True)
    # Outages and pauses before this moment have been allowed for in the deadline.
    clock_from = models.DateTimeField(null=True)
    reminded = models.BooleanField(default=False, help_text="Of this turn's deadline.")
    # When the sweep must next look at this game, for whatever reason.
    wake_at = models.DateTimeField(null=True)
    winner = models.PositiveSmallIntegerField(null=True, help_text="A seat number.")
    rated = models.BooleanField(default=False, help_text="While it is live: may yet be rated.")

    rematch = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)
    message_count = models.PositiveIntegerField(default=0)

    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(name="game_wake", fields=["wake_at"], condition=Q(wake_at__isnull=False)),
            models.Index(name="game_newest", fields=["-created_at"]),
            models.Index(name="game_listing", fields=["status", "visibility", "-created_at"]),
            models.Index(
                name="game_ended", fields=["ended_at"], condition=Q(ended_at__isnull=False)
            ),
        ]
        constraints = [
            models.CheckConstraint(
                name="game_settings_in_range",
                condition=Q(
                    visibility__in=Visibility.values,
                    max_seats__range=(MIN_SEATS, MAX_SEATS),
                    turn_seconds__range=(MIN_TURN_SECONDS, MAX_TURN_SECONDS),
                    max_missed__range=(1, MAX_MISSED),
                ),
            ),
            models.CheckConstraint(
                name="game_has_turn_only_while_active",
                condition=Q(status="active", turn_seat__isnull=False, turn_seat__lt=F("max_seats"))
                | (~Q(status="active") & Q(turn_seat=None, deadline=None)),
            ),
            models.CheckConstraint(
                name="game_has_winner_only_when_finished",
                condition=Q(status="finished", winner__isnull=False)
                | (~Q(status="finished") & Q(winner=None)),
            ),
            # A live game that the sweep would never come back to could hang for ever.
            models.CheckConstraint(
                name="game_wakes_until_it_ends",
                condition=Q(status__in=["waiting", "active"], wake_at__isnull=False, ended_at=None)
                | Q(status__in=["finished", "cancelled"], wake_at=None, ended_at__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"Game {str(self.id)[:8]}"

    @property
    def over(self) -> bool:
        return self.status in OVER


class Seat(models.Model):
    id = models.UUIDField(primary_key=True, default=ordered_uuid, editable=False)
    game = models.ForeignKey(Game, models.PROTECT, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    entropy = models.CharField(max_length=64, blank=True)
    dice_count = models.PositiveSmallIntegerField()
    missed = models.PositiveSmallIntegerField(default=0, help_text="Turns missed in a row.")
    place = models.PositiveSmallIntegerField(null=True)
    moved = models.BooleanField(default=False, help_text="Has made a move of their own.")
    palifico_spent = models.BooleanField(default=False)
    standing_order = models.JSONField(null=True, help_text="Face to quantity. Secret.")
    # Kept on the seat, so that a player's live and recent games are one range of an index however
    # many they have played. A null for "live" would split that range in two.
    held_until = models.DateTimeField(default=NEVER, help_text="When the game ended.")
    stirred_at = models.DateTimeField(null=True, help_text="By a message or a rematch.")
    # For the player's profile: moves of their own, in rounds that have ended.
    calls = models.PositiveIntegerField(default=0)
    calls_right = models.PositiveIntegerField(default=0)
    bids_called = models.PositiveIntegerField(default=0)
    bluffs = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(name="seat_recent", fields=["player", "held_until"]),
            models.Index(
                name="seat_stirred",
                fields=["player", "stirred_at"],
                condition=Q(stirred_at__isnull=False),
            ),
        ]
        constraints = [
            models.UniqueConstraint(name="seat_taken_once", fields=["game", "number"]),
            models.UniqueConstraint(name="player_seated_once", fields=["player", "game"]),
            models.CheckConstraint(
                name="seat_in_range",
                condition=Q(number__lt=MAX_SEATS, dice_count__lte=6, missed__lte=MAX_MISSED),
            ),
            models.CheckConstraint(
                name="seat_is_placed_when_out",
                condition=Q(dice_count=0, place__isnull=False, place__gt=1)
                | (Q(dice_count__gt=0) & (Q(place=None) | Q(place=1))),
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number}"
