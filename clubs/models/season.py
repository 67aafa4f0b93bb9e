"""A season, its evenings, and each player's scores in it."""

from datetime import datetime
from uuid import uuid4

from django.db import models
from django.db.models import Q

from clubs import schedule
from clubs.models.club import MAX_NAME_LENGTH, Club
from languages.messages import t
from players.models import Player
from tournaments.models import Phase, Status, Tournament

MAX_EVENTS, MAX_EVERY_DAYS = 104, 92
# Extra evenings, and those called off, count too.
MAX_EVENINGS = 130
# A season stops making events when nobody has played at this many in a row.
MOST_UNATTENDED = 3
# The status of an evening whose tournament has yet to be made.
SCHEDULED = "scheduled"


class Season(models.Model):
    """Lock it after its club, and before any of its tournaments."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    club = models.ForeignKey(Club, models.PROTECT, related_name="seasons")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # Local, as each evening's are.
    first_day = models.DateField()
    time = models.TimeField()
    time_zone = models.CharField(max_length=64)
    every_days = models.PositiveSmallIntegerField()
    best = models.PositiveSmallIntegerField(null=True, help_text="How many results count, or all.")
    settings = models.JSONField(help_text="The plan of each event.")
    unattended = models.PositiveSmallIntegerField(default=0, help_text="Evenings in a row.")
    stopped = models.BooleanField(default=False, help_text="It was ended, and takes no evenings.")
    revision = models.PositiveIntegerField(default=0, help_text="Tells streams of a change.")
    wake_at = models.DateTimeField(null=True, help_text="When the sweep must next look.")
    created_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(name="season_wake", fields=["wake_at"], condition=Q(wake_at__isnull=False))
        ]
        constraints = [
            models.CheckConstraint(
                name="season_wakes_until_it_ends",
                condition=Q(ended_at__isnull=False) | Q(wake_at__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        """Its name as it is shown, in the reader's language if it has been erased."""
        return self.name or t("Unnamed season")

    @property
    def first_at(self) -> datetime:
        return datetime.combine(self.first_day, self.time)

    @first_at.setter
    def first_at(self, local: datetime) -> None:
        self.first_day, self.time = local.date(), local.time()

    @property
    def paused(self) -> bool:
        return self.ended_at is None and self.unattended >= MOST_UNATTENDED

    @property
    def status(self) -> str:
        return "finished" if self.ended_at else "paused" if self.paused else "active"


class Evening(models.Model):
    """One date of a season. Once it has a tournament, that decides its time and status."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    season = models.ForeignKey(Season, models.PROTECT, related_name="evenings", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1, in the order they were added.")
    index = models.PositiveSmallIntegerField(
        null=True, help_text="Its place in the season's pattern, from 0. Null for an extra."
    )
    day = models.DateField()
    time = models.TimeField()
    moved = models.BooleanField(default=False, help_text="By hand, so it ignores the pattern.")
    sequence = models.PositiveIntegerField(default=0, help_text="Of changes, for calendars.")
    tournament = models.OneToOneField(Tournament, models.PROTECT, null=True, related_name="evening")
    called_off = models.CharField(max_length=24, blank=True, help_text="Why, with no tournament.")
    settled = models.BooleanField(
        default=False, help_text="It is over, and any scores are among the standings."
    )
    reminded_at = models.DateTimeField(null=True)
    reminded_of = models.DateTimeField(null=True, help_text="The start that members were told.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="evening_numbered_once", fields=["season", "number"])
        ]

    @classmethod
    def at(cls, local: datetime, **fields: object) -> "Evening":
        return cls(day=local.date(), time=local.time(), **fields)

    @property
    def local(self) -> datetime:
        return datetime.combine(self.day, self.time)

    @property
    def starts_at(self) -> datetime:
        planned = self.tournament.starts_at if self.tournament else None
        return planned or schedule.moment_of(self.local, self.season.time_zone)

    @property
    def status(self) -> str:
        if self.tournament:
            return self.tournament.status
        return Status.CANCELLED.value if self.called_off else SCHEDULED

    @property
    def timed(self) -> bool:
        """False if its tournament waits for an organiser to start it."""
        return self.tournament is None or self.tournament.starts_at is not None

    @property
    def to_come(self) -> bool:
        return self.tournament.phase == Phase.ENTERING if self.tournament else not self.called_off


class Standing(models.Model):
    """A player's scores from a season's settled evenings, so that its table reads one row each."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="standings", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="season_standings")
    scores = models.JSONField(help_text="Best first, in hundredths of a point.")
    evenings = models.JSONField(help_text="The number of the evening of each score.")
    won = models.BooleanField(default=False, help_text="They came first, and the season is over.")

    class Meta:
        constraints = [models.UniqueConstraint(name="standing_once", fields=["season", "player"])]
