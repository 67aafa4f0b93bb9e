"""A game and its seats."""

from datetime import UTC, datetime, timedelta
from uuid import UUID, uuid4

from django.db import models
from django.db.models import Case, F, Q, When

from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.timing import Stops
from liarsdice_server.db.keys import ordered_uuid
from players.models import Player
from players.quiet_hours import QuietHours

MIN_TURN_SECONDS, MAX_TURN_SECONDS, DEFAULT_TURN_SECONDS = 2, 14 * 86400, 86400
MAX_MISSED, DEFAULT_MISSED = 5, 3
MAX_BANK_SECONDS = 14 * 86400
MIN_GAME_SECONDS, MAX_GAME_SECONDS = 60, 366 * 86400
VACATION_TURN_SECONDS = 12 * 3600
QUIET_TURN_SECONDS = 3600
NEVER = datetime(9999, 1, 1, tzinfo=UTC)
# `Game.due_at`, for a query.
DUE_AT = Case(When(ends_at__lt=F("deadline"), then=F("ends_at")), default=F("deadline"))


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


class Origin(models.TextChoices):
    HOST = "host"
    QUICK_MATCH = "quick_match"
    REMATCH = "rematch"
    TOURNAMENT = "tournament"


class Unrated(models.TextChoices):
    """Why a game does not count."""

    NOT_ASKED = "not_asked"
    GUEST = "guest"
    BOT = "bot"
    APP = "app"
    PROGRAM = "program"
    SAME_OPPONENTS = "same_opponents"
    CANCELLED = "cancelled"
    # Only in games that ended before leaving counted as a loss.
    SAT_OUT = "sat_out"


class Game(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    visibility = models.CharField(max_length=16, choices=Visibility)
    origin = models.CharField(
        max_length=16, choices=Origin, default=Origin.HOST, db_default=Origin.HOST
    )
    invite_code = models.CharField(max_length=32)
    max_seats = models.PositiveSmallIntegerField()
    host = models.PositiveSmallIntegerField(null=True, default=0, help_text="A seat number.")
    manager = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        related_name="managed_games",
        db_index=False,
        help_text="Made the table without sitting, and stands in for a host.",
    )
    reserved_for = models.JSONField(null=True, help_text="Ids of the players whose seats are held.")
    allow_programs = models.BooleanField(default=True, db_default=True)
    metadata = models.JSONField(null=True, help_text="Strings by key, for its author and players.")
    metadata_author = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="labelled_games", db_index=False
    )
    rules = models.JSONField(help_text="Every option, resolved when the table was made.")
    rules_version = models.PositiveSmallIntegerField()
    turn_seconds = models.PositiveIntegerField()
    max_missed = models.PositiveSmallIntegerField()
    allow_vacation = models.BooleanField(default=True)
    allow_quiet_hours = models.BooleanField(default=True, db_default=True)
    bank_seconds = models.PositiveIntegerField(default=0, db_default=0)
    game_seconds = models.PositiveIntegerField(null=True)

    seed = models.CharField(max_length=64, help_text="Secret until the game is over.")
    commitment = models.CharField(max_length=64)

    version = models.PositiveIntegerField(default=0, help_text="The last event's seq.")
    # Rises with every write, private ones too, so it is never shown. Writes are conditional on it.
    revision = models.PositiveIntegerField(default=0)
    round_number = models.PositiveIntegerField(default=0)
    turn_number = models.PositiveIntegerField(default=0)
    turn_seat = models.PositiveSmallIntegerField(null=True)
    # Of the turn's own clock. Show `due_at`, which also allows for the game's limit.
    deadline = models.DateTimeField(null=True)
    # Holds the deadline in its place while the clock is paused.
    paused_deadline = models.DateTimeField(null=True)
    # Outages and pauses before this moment have been allowed for in the deadline.
    clock_from = models.DateTimeField(null=True)
    # The mover's, as they were when the turn began, so that a later edit cannot stretch it.
    turn_quiet_hours = models.CharField(max_length=80, default="", db_default="")
    ends_at = models.DateTimeField(null=True, help_text="When time will be called.")
    # Seconds by which operators have put off the limit.
    limit_extended = models.FloatField(default=0, db_default=0)
    reminded = models.BooleanField(default=False, help_text="Of this turn's deadline.")
    # Set while bots leave people a moment to answer a bid. Cleared once the bots have been asked.
    bots_wait_until = models.DateTimeField(null=True)
    # When the turn began, while its push and mail are held back, and when to think again.
    untold_since = models.DateTimeField(null=True)
    tell_at = models.DateTimeField(null=True)
    # When the sweep must next look at this game, for whatever reason.
    wake_at = models.DateTimeField(null=True)
    winner = models.PositiveSmallIntegerField(null=True, help_text="A seat number.")
    rated = models.BooleanField(default=False, help_text="While it is live: may yet be rated.")
    # Means nothing while `rated`.
    unrated_because = models.CharField(
        max_length=16, choices=Unrated, default=Unrated.NOT_ASKED, db_default=Unrated.NOT_ASKED
    )

    tournament = models.JSONField(
        null=True, help_text="Its id, name and round, as views show them."
    )
    # Not a foreign key, since clubs are an app above this one.
    club_id = models.UUIDField(null=True, help_text="Only its members may sit or watch.")
    rematch = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)
    message_count = models.PositiveIntegerField(default=0)
    invitation_changes = models.PositiveIntegerField(default=0, db_default=0)

    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(name="game_wake", fields=["wake_at"], condition=Q(wake_at__isnull=False)),
            models.Index(
                name="game_managed",
                fields=["manager", "ended_at"],
                condition=Q(manager__isnull=False),
            ),
            models.Index(
                name="game_labelled",
                fields=["metadata_author"],
                condition=Q(metadata_author__isnull=False),
            ),
            models.Index(
                name="game_of_club",
                fields=["club_id", "status", "-created_at"],
                condition=Q(club_id__isnull=False),
            ),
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

    @property
    def held_seats(self) -> int:
        return len(self.reserved_for or ())

    def holds_seat_for(self, player_id: UUID) -> bool:
        return str(player_id) in (self.reserved_for or ())

    def bars(self, player: Player) -> bool:
        return player.automated and not self.allow_programs

    @property
    def wants_rating(self) -> bool:
        return self.rated or self.unrated_because != Unrated.NOT_ASKED

    @property
    def vacation_applies(self) -> bool:
        return self.allow_vacation and self.turn_seconds >= VACATION_TURN_SECONDS

    @property
    def quiet_hours_apply(self) -> bool:
        return self.allow_quiet_hours and self.turn_seconds >= QUIET_TURN_SECONDS

    @property
    def keeps_time_used(self) -> bool:
        return bool(self.bank_seconds or self.game_seconds)

    @property
    def limit_cuts_turn(self) -> bool:
        """Whether time will be called before the turn's own clock runs out."""
        return bool(self.deadline and self.ends_at and self.ends_at < self.deadline)

    @property
    def due_at(self) -> datetime | None:
        """The time that the mover really has. None while the clock is paused."""
        return self.ends_at if self.limit_cuts_turn else self.deadline

    def time_for_turn(self, seat: "Seat") -> timedelta:
        return timedelta(seconds=self.turn_seconds + self.bank_seconds - seat.bank_used)

    @property
    def turn_stops(self) -> Stops:
        """What this turn's deadline has allowed for since `clock_from`."""
        return Stops(QuietHours.parse(self.turn_quiet_hours) if self.turn_quiet_hours else None)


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
    extra = models.JSONField(null=True, help_text="Engine fields that have no column. Secret.")
    standing_order = models.JSONField(null=True, help_text="Face to quantity. Secret.")
    # Kept on the seat, so that a player's live and recent games are one range of an index however
    # many they have played. A null for "live" would split that range in two.
    game_ended_at = models.DateTimeField(default=NEVER, help_text="When the game ended.")
    # When `Table.notify_players` last ran.
    notified_at = models.DateTimeField(null=True, help_text="By a message or a rematch.")
    # Seconds, over the turns that have ended. Kept only where there is a bank or a limit.
    bank_used = models.FloatField(default=0, db_default=0)
    clock_used = models.FloatField(default=0, db_default=0)
    stall_warned = models.BooleanField(default=False, db_default=False)
    no_show_at = models.DateTimeField(null=True, help_text="Left a quick match without a move.")
    rating_change = models.SmallIntegerField(null=True)
    # For the player's profile: moves of their own, in rounds that have ended.
    calls = models.PositiveIntegerField(default=0)
    calls_right = models.PositiveIntegerField(default=0)
    bids_called = models.PositiveIntegerField(default=0)
    bluffs = models.PositiveIntegerField(default=0)
    counted = models.BooleanField(
        default=False, db_default=False, help_text="In its player's career and rivalries."
    )

    class Meta:
        indexes = [
            models.Index(name="seat_recent", fields=["player", "game_ended_at"]),
            models.Index(name="seat_uncounted", fields=["player"], condition=Q(counted=False)),
            models.Index(
                name="seat_to_count", fields=["game_ended_at"], condition=Q(counted=False)
            ),
            models.Index(
                name="seat_notified",
                fields=["player", "notified_at"],
                condition=Q(notified_at__isnull=False),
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
                condition=Q(dice_count=0, place__isnull=False, place__gt=1) | Q(dice_count__gt=0),
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number}"
