"""Accounts and their tokens."""

from datetime import timedelta
from typing import Any, ClassVar
from uuid import UUID, uuid4

from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.db import IntegrityError, models, transaction
from django.db.models import Q
from django.utils import timezone

from liarsdice_server.problems import Problem
from players import names


class Kind(models.TextChoices):
    PERSON = "person"
    GUEST = "guest"
    BOT = "bot"
    DELETED = "deleted"


class NameClaim(models.Model):
    """A username that has ever been held. Claims are never removed, so no name is reused."""

    key = models.CharField(primary_key=True, max_length=64)

    @classmethod
    def take(cls, username: str) -> str:
        try:
            with transaction.atomic():
                return cls.objects.create(key=names.key_of(username)).key
        except IntegrityError:
            raise Problem("username_taken", "That username is taken. Choose another.") from None


class PlayerManager(BaseUserManager["Player"]):
    def named(self, username: str) -> "Player | None":
        return self.filter(name_key=names.key_of(username)).first()

    def lock(self, *ids: UUID) -> list["Player"]:
        """Lock players until the transaction ends; in id order, so two lockers cannot deadlock."""
        return list(self.filter(id__in=ids).order_by("id").select_for_update(no_key=True))

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=names.key_of(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(username=names.tidy(username), **fields)
        player.set_password(password)
        with transaction.atomic():
            player.name_key = NameClaim.take(username)
            player.save(force_insert=True)
        return player

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        return self.create_user(username, password, is_staff=True, is_superuser=True)


class Player(AbstractBaseUser, PermissionsMixin):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    username = models.CharField(max_length=64, unique=True, validators=[names.validate])
    # Null for those who never sign in: bots and closed accounts.
    name_key = models.CharField(max_length=64, unique=True, null=True, blank=True, editable=False)
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.PERSON)
    bot_level = models.CharField(max_length=16, blank=True)
    email = models.EmailField(blank=True)
    email_confirmed = models.BooleanField(default=False)
    email_version = models.PositiveIntegerField(default=0, help_text="Rises with each new address.")
    mail_turns = models.BooleanField(default=True)
    mail_reminders = models.BooleanField(default=True)
    mail_invitations = models.BooleanField(default=True)
    away_since = models.DateTimeField(null=True)
    away_until = models.DateTimeField(null=True)
    vacation_year = models.PositiveSmallIntegerField(default=0)
    vacation_spent = models.DurationField(default=timedelta, help_text="In that year.")
    is_active = models.BooleanField(default=True, help_text="Off while suspended.")
    is_staff = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.CheckConstraint(name="player_kind_known", condition=Q(kind__in=Kind.values))
        ]


class Token(models.Model):
    """A personal token. It never expires, since a game can last months, and is stored hashed."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    name = models.CharField(max_length=100, blank=True)
    scopes = models.CharField(max_length=100, help_text="Parted by spaces.")
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True)
