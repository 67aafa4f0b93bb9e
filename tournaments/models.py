"""A tournament, its entrants and invitations, and the tables of its rounds."""

from uuid import uuid4

from django.db import models
from django.db.models import F, Q

from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.models import Game, Visibility
from languages.messages import t
from liarsdice_server.db.keys import ordered_uuid
from players.models import Player

MAX_PLAYERS, MAX_ROUNDS, MAX_NAME_LENGTH = 1000, 20, 80
MAX_DESCRIPTION_LENGTH, MAX_CO_ORGANISERS = 2000, 10


class Format(models.TextChoices):
    SWISS = "swiss"
    KNOCKOUT = "knockout"


class Status(models.TextChoices):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


LIVE = (Status.OPEN, Status.RUNNING)


class Phase(models.TextChoices):
    """What the sweep has to do next. Players see only the status, which changes a whole round at
    a time."""

    ENTERING = "entering"
    # The round's players are settled, and have yet to be given tables.
    DRAWING = "drawing"
    # The tables are drawn, and their games are being started a few at a time.
    DEALING = "dealing"
    PLAYING = "playing"
    RESTING = "resting"
    OVER = "over"


class Tournament(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="Blank once erased.")
    description = models.TextField(blank=True, default="", db_default="")
    # Not foreign keys, since clubs are an app above this one.
    club_id = models.UUIDField(null=True, db_index=True, help_text="Only its members take part.")
    season_id = models.UUIDField(null=True, db_index=True)
    organiser = models.ForeignKey(Player, models.PROTECT, related_name="tournaments_organised")
    format = models.CharField(max_length=16, choices=Format)
    rounds = models.PositiveSmallIntegerField(help_text="In a knockout, as last worked out.")
    table_size = models.PositiveSmallIntegerField()
    advance = models.PositiveSmallIntegerField()
    rules = models.JSONField(help_text="Every option, resolved when it was made.")
    clock = models.JSONField(help_text="As a game's view gives it.")
    break_seconds = models.PositiveSmallIntegerField()
    visibility = models.CharField(max_length=16, choices=Visibility)
    invite_code = models.CharField(max_length=32)
    max_players = models.PositiveSmallIntegerField()
    rated = models.BooleanField()
    allow_programs = models.BooleanField(default=True, db_default=True)
    seed = models.CharField(
        max_length=64, help_text="Secret. Draws its lots, and none of its dice."
    )

    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    phase = models.CharField(max_length=16, choices=Phase, default=Phase.ENTERING)
    round = models.PositiveSmallIntegerField(default=0, help_text="The last to start in full.")
    # When the current round started, or while resting when the next one will.
    round_at = models.DateTimeField(null=True)
    # When the sweep must next look. It also looks once every table of a round has ended.
    wake_at = models.DateTimeField(null=True)
    cancelled_because = models.CharField(max_length=24, blank=True)

    created_at = models.DateTimeField()
    starts_at = models.DateTimeField(null=True)
    rescheduled_at = models.DateTimeField(null=True, help_text="When `starts_at` last changed.")
    edits = models.JSONField(
        default=dict, db_default={}, help_text="When each setting last changed."
    )
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                name="tournament_wake", fields=["wake_at"], condition=Q(wake_at__isnull=False)
            ),
            models.Index(name="tournament_playing", fields=["id"], condition=Q(phase="playing")),
            models.Index(name="tournament_listing", fields=["visibility", "-created_at"]),
        ]
        constraints = [
            models.CheckConstraint(
                name="tournament_settings_in_range",
                condition=Q(
                    table_size__range=(MIN_SEATS, MAX_SEATS),
                    advance__gte=1,
                    advance__lt=F("table_size"),
                    max_players__range=(MIN_SEATS, MAX_PLAYERS),
                ),
            ),
            # One that the sweep would never come back to could hang for ever.
            models.CheckConstraint(
                name="tournament_wakes_until_it_ends",
                condition=Q(phase__in=["playing", "over"]) | Q(wake_at__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        """Its name as it is shown, in the reader's language if it has been erased."""
        return self.name or t("Unnamed tournament")

    @property
    def over(self) -> bool:
        return self.phase == Phase.OVER

    def bars(self, player: Player) -> bool:
        return player.automated and not self.allow_programs

    @property
    def knockout(self) -> bool:
        return self.format == Format.KNOCKOUT

    @property
    def round_drawn(self) -> int:
        """The last round whose players are settled."""
        return self.round + (self.phase in (Phase.DRAWING, Phase.DEALING))

    @property
    def takes_entries(self) -> bool:
        return not self.over and self.round_drawn < (1 if self.knockout else self.rounds)


class CoOrganiser(models.Model):
    """Someone whom the organiser has named to help run a tournament."""

    id = models.UUIDField(primary_key=True, default=ordered_uuid, editable=False)
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="co_organisers")
    player = models.ForeignKey(Player, models.CASCADE, related_name="co_organising", db_index=False)
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="co_organises_once", fields=["player", "tournament"])
        ]


class Withdrawal(models.TextChoices):
    WITHDREW = "withdrew"
    REMOVED = "removed"
    NO_SHOW = "no_show"
    SUSPENDED = "suspended"
    CLOSED = "closed"
    OPERATOR = "operator"
    APP_WITHDRAWN = "app_withdrawn"


# Every way of leaving but the entrant's own choice. They then rank below everyone else.
PUT_OUT = frozenset(Withdrawal) - {Withdrawal.WITHDREW}


class Entrant(models.Model):
    id = models.UUIDField(primary_key=True, default=ordered_uuid, editable=False)
    tournament = models.ForeignKey(
        Tournament, models.PROTECT, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="Stands for them in tables and opponents.")
    lot = models.PositiveIntegerField(help_text="The last tie-break.")
    # The first round for which they entered in time.
    first_round = models.PositiveSmallIntegerField()
    withdrawn_because = models.CharField(max_length=16, choices=Withdrawal, blank=True)
    removed_by = models.UUIDField(null=True, help_text="Which organiser, if they had a table.")
    eliminated = models.BooleanField(default=False)
    # These six change only in the transaction that scores one of their tables.
    score = models.PositiveIntegerField(default=0, help_text="In parts of `scoring.POINT`.")
    wins = models.PositiveSmallIntegerField(default=0)
    opponents = models.JSONField(default=list)
    finished_ahead_of = models.JSONField(default=list, help_text="Numbers, once for each time.")
    played = models.BooleanField(default=False, db_default=False)
    last_score = models.PositiveIntegerField(null=True, default=0, help_text="Null while playing.")
    last_round = models.PositiveSmallIntegerField(default=0)
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="+", db_index=False)
    # These three are written once, as the tournament ends, so that its results never change.
    final_position = models.PositiveSmallIntegerField(null=True, help_text="In the standings.")
    final_rank = models.PositiveSmallIntegerField(null=True, help_text="Null if nobody won.")
    on_podium = models.BooleanField(default=False, db_default=False)
    created_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(name="entrant_recent", fields=["player", "-id"])]
        constraints = [
            models.UniqueConstraint(name="entered_once", fields=["player", "tournament"]),
            models.UniqueConstraint(name="entrant_numbered_once", fields=["tournament", "number"]),
        ]


STILL_IN = Q(withdrawn_because="", eliminated=False)
# Someone who left before their first table has no place in the standings.
RANKED = Q(withdrawn_because="") | Q(last_round__gt=0)


class Invitation(models.Model):
    """While it is open, it shows a private tournament to one player."""

    class Closed(models.TextChoices):
        USED = "used"
        WITHDRAWN = "withdrawn"

    id = models.UUIDField(primary_key=True, default=ordered_uuid, editable=False)
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="invitations")
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="tournament_invitations", db_index=False
    )
    # Unlike one that was declined, one that is closed can be sent again.
    declined = models.BooleanField(default=False)
    closed = models.CharField(max_length=16, choices=Closed, blank=True, default="", db_default="")
    times_sent = models.PositiveIntegerField(default=1, db_default=1)
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="invited_to_tournament_once", fields=["player", "tournament"]
            )
        ]


UNANSWERED = Q(declined=False, closed="")


class TournamentReport(models.Model):
    """A tournament's name and description, brought to the operator's notice."""

    tournament = models.ForeignKey(
        Tournament, models.PROTECT, related_name="reports", db_index=False
    )
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="tournament_reports")
    reason = models.TextField(blank=True)
    # As they were when reported, so that an edit hides nothing.
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    description = models.TextField(blank=True)
    created_at = models.DateTimeField()
    handled_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="tournament_reported_once", fields=["tournament", "reporter"]
            )
        ]


class Pairing(models.Model):
    """One table of one round."""

    id = models.UUIDField(primary_key=True, default=ordered_uuid, editable=False)
    tournament = models.ForeignKey(
        Tournament, models.PROTECT, related_name="pairings", db_index=False
    )
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField(help_text="From 1 in each round.")
    entrants = models.JSONField(help_text="Their numbers.")
    # Null until it is dealt, and for good if its players left before that.
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="pairing")
    scores = models.JSONField(null=True, help_text="One for each entrant, once it has ended.")
    absences = models.JSONField(null=True, help_text="For each entrant, any `Withdrawal` here.")

    class Meta:
        indexes = [
            models.Index(
                name="pairing_unscored", fields=["tournament"], condition=Q(scores__isnull=True)
            )
        ]
        constraints = [
            models.UniqueConstraint(name="paired_once", fields=["tournament", "round", "number"])
        ]
