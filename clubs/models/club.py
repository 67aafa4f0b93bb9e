"""A club, its members, and those on their way in or kept out."""

from uuid import uuid4

from django.db import models

from games.models import Visibility
from languages.messages import t
from liarsdice_server import timekeeping
from liarsdice_server.db.keys import ordered_uuid
from players.models import Player

MAX_NAME_LENGTH, MAX_DESCRIPTION_LENGTH = 80, 2000


class Club(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="Blank once erased.")
    description = models.TextField(blank=True)
    # The name and description with case and accents folded, which SQLite cannot do in a query.
    search_text = models.TextField(blank=True)
    visibility = models.CharField(max_length=16, choices=Visibility)
    approval = models.BooleanField(help_text="Whoever is not invited must be let in.")
    invite_code = models.CharField(max_length=32)
    rules = models.JSONField(help_text="Every option, resolved when they were set.")
    clock = models.JSONField(default=dict, help_text="Only the fields that the club has chosen.")
    created_at = models.DateTimeField()
    # The row stays, with its words erased, because games and tournaments name it.
    closed_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(name="club_listing", fields=["visibility", "-created_at"])]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        """Its name as it is shown, in the reader's language if it has been erased."""
        return self.name or t("Unnamed club")


class Role(models.TextChoices):
    OWNER = "owner"
    ORGANISER = "organiser"
    MEMBER = "member"


ORGANISING = (Role.OWNER, Role.ORGANISER)


class Membership(models.Model):
    """Exists only while the player is a member. Written under the club's lock."""

    id = models.UUIDField(primary_key=True, default=ordered_uuid, editable=False)
    club = models.ForeignKey(Club, models.PROTECT, related_name="memberships", db_index=False)
    # Protected, so that a guest who is a member is not pruned as unused.
    player = models.ForeignKey(Player, models.PROTECT, related_name="club_memberships")
    role = models.CharField(max_length=16, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="club_joined_once", fields=["club", "player"])]


class Admission(models.Model):
    """Where somebody who is not a member stands with a club. Joining deletes it."""

    class Status(models.TextChoices):
        INVITED = "invited"
        # The player turned an invitation down.
        DECLINED = "declined"
        REQUESTED = "requested"
        # An organiser turned a request down.
        REFUSED = "refused"
        BARRED = "barred"

    id = models.UUIDField(primary_key=True, default=ordered_uuid, editable=False)
    club = models.ForeignKey(Club, models.PROTECT, related_name="admissions", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="club_admissions")
    status = models.CharField(max_length=16, choices=Status)
    inviter = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="club_invitations_sent"
    )
    created_at = models.DateTimeField(help_text="When it took this status.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="club_admission_once", fields=["club", "player"])
        ]


class ClubReport(models.Model):
    """A club's words, and its seasons' names, brought to the operator's notice."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="reports", db_index=False)
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="club_reports")
    reason = models.TextField(blank=True)
    # As they were when reported, so that an edit hides nothing.
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    description = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timekeeping.now)
    handled_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="club_reported_once", fields=["club", "reporter"])
        ]
