"""Accounts and their tokens."""

from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from typing import Any, ClassVar
from uuid import UUID, uuid4

from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.db.models import Q
from django.utils.crypto import salted_hmac

from languages.catalogue import ENGLISH
from languages.messages import because
from liarsdice_server import timekeeping
from liarsdice_server.problems import Problem
from players import names, passwords
from players.quiet_hours import QuietHours


class Kind(models.TextChoices):
    PERSON = "person"
    GUEST = "guest"
    # Made by a service app, which acts for them.
    MEMBER = "member"
    BOT = "bot"
    DELETED = "deleted"


class NameClaim(models.Model):
    """A username ever held, or how one looks. Claims are never removed, so no name is reused."""

    key = models.CharField(primary_key=True, max_length=64)

    @classmethod
    def take(cls, username: str, *, in_place_of: str = "", own: Iterable[str] = ()) -> str:
        """Claim a name and its looks, and give its key. It may look like the one it replaces.

        `own` has keys that the player claimed earlier, and may use again.
        """
        key, wanted = names.key_of(username), names.keys_of(username)
        if in_place_of:
            wanted -= names.keys_of(in_place_of)
            if key != names.key_of(in_place_of):
                wanted.add(key)
        wanted -= set(own)
        try:
            with transaction.atomic():
                # In order, so that two claims cannot deadlock.
                NameClaim.objects.bulk_create(NameClaim(key=each) for each in sorted(wanted))
        except IntegrityError:
            taken = because(
                "username_taken",
                "That name is taken, or looks too like one that is. Choose another.",
            )
            raise Problem("username_taken", taken) from None
        return key


class PlayerManager(BaseUserManager["Player"]):
    def named(self, username: str) -> "Player | None":
        return self.filter(name_key=names.key_of(username)).first()

    def all_named(self, usernames: Iterable[str]) -> dict[str, "Player"]:
        """Return players by their names as given. Names that nobody has are left out."""
        given = {names.key_of(username): username for username in usernames}
        return {given[str(player.name_key)]: player for player in self.filter(name_key__in=given)}

    def signing_in_as(self, username: str) -> "Player | None":
        return self.named(username) or self.filter(reset_name_key=names.key_of(username)).first()

    def ever_named(self, username: str) -> models.QuerySet["Player"]:
        """Return who has or had this name. It links old names to new, so it is for operators."""
        key = names.key_of(username)
        former = FormerName.objects.filter(key=key).values_list("player", flat=True)
        return self.filter(Q(name_key=key) | Q(id__in=list(former)))

    def lock_signed_in(self, player: "Player") -> "Player":
        """Lock a player, unless their access has been ended since this copy of them was read.

        So a request that was under way during a revocation leaves nothing behind.
        """
        [locked] = self.lock(player.id)
        if locked.access_stamp != player.access_stamp:
            raise Problem(
                "forbidden",
                because(
                    "access_just_revoked",
                    "Access to this account has just been revoked. Sign in again.",
                ),
            )
        return locked

    def lock(self, *ids: UUID) -> list["Player"]:
        """Lock players until the transaction ends; in id order, so two lockers cannot deadlock."""
        return list(self.filter(id__in=ids).order_by("id").select_for_update(no_key=True))

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=names.key_of(username or ""))

    def create_user(
        self,
        username: str,
        password: str | None = None,
        *,
        admit: Callable[[], None] = lambda: None,
        **fields: Any,
    ) -> "Player":
        """`admit` runs in the account's transaction, after the slow hashing, and may refuse."""
        player = self.model(username=names.tidy(username), **fields)
        player.set_password(password)
        with transaction.atomic():
            admit()
            player.name_key = NameClaim.take(username)
            player.save(force_insert=True)
        return player

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        if password is not None:
            passwords.validate(password)
        try:
            return self.create_user(username, password, is_staff=True, is_superuser=True)
        except Problem as problem:
            # `createsuperuser` prints this without a traceback.
            raise ValidationError(problem.detail) from None


class Player(AbstractBaseUser, PermissionsMixin):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    username = models.CharField(max_length=64, unique=True, validators=[names.validate])
    # Null for those who never sign in: bots and closed accounts.
    name_key = models.CharField(max_length=64, unique=True, null=True, blank=True, editable=False)
    # Of the name that a moderator took away. Nobody sees that name, but it still signs them in.
    reset_name_key = models.CharField(
        max_length=64, unique=True, null=True, blank=True, editable=False
    )
    renamed_at = models.DateTimeField(null=True, editable=False)
    # Sessions and links are signed over it, so a new one ends them all.
    access_stamp = models.CharField(max_length=32, default="", db_default="", editable=False)
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.PERSON)
    bot_level = models.CharField(max_length=16, blank=True)
    automated = models.BooleanField(
        default=False, db_default=False, editable=False, help_text="Has declared itself a program."
    )
    # No constraint, since the members of a deleted app are erased after it, a few at a time.
    app = models.ForeignKey(
        "ServiceApp",
        models.DO_NOTHING,
        null=True,
        editable=False,
        related_name="members",
        db_constraint=False,
        db_index=False,
    )
    # A copy, so that a card needs no join. An app's name never changes.
    app_name = models.CharField(max_length=60, default="", db_default="", editable=False)
    external_id = models.CharField(max_length=255, default="", db_default="", editable=False)
    email = models.EmailField(blank=True)
    email_confirmed = models.BooleanField(default=False)
    email_version = models.PositiveIntegerField(default=0, help_text="Rises with each new address.")
    email_resets_from = models.DateTimeField(
        null=True, editable=False, help_text="Until then, the address can reset no password."
    )
    switched_off = models.JSONField(
        default=list,
        editable=False,
        help_text="The notices that the player has turned off, such as `push:turns`.",
    )
    language = models.CharField(  # noqa: DJ001
        max_length=35, null=True, editable=False, help_text="Null until the player chooses one."
    )
    browser_language = models.CharField(
        max_length=35,
        default="",
        db_default="",
        editable=False,
        help_text="What they read when they registered or last signed in.",
    )
    time_zone = models.CharField(max_length=64, default="UTC", db_default="UTC")
    quiet_from = models.TimeField(null=True)
    quiet_to = models.TimeField(null=True)
    away_since = models.DateTimeField(null=True)
    away_until = models.DateTimeField(null=True)
    vacation_year = models.PositiveSmallIntegerField(default=0)
    vacation_spent = models.DurationField(default=timedelta, help_text="In that year.")
    is_active = models.BooleanField(default=True, help_text="Off while suspended.")
    is_staff = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timekeeping.now, db_index=True)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.CheckConstraint(name="player_kind_known", condition=Q(kind__in=Kind.values)),
            models.UniqueConstraint(
                name="member_once", fields=["app", "external_id"], condition=Q(app__isnull=False)
            ),
        ]

    def get_session_auth_hash(self) -> str:
        """Django signs out a session whose hash no longer matches."""
        signed = super().get_session_auth_hash()
        return salted_hmac(self.access_stamp, signed, algorithm="sha256").hexdigest()

    def wants(self, channel: str, switch: str | None) -> bool:
        """Return whether a switch is on. A notice that has no switch cannot be turned off."""
        return switch is None or f"{channel}:{switch}" not in self.switched_off

    def set_switches(self, channel: str, wanted: Mapping[str, bool]) -> None:
        """Turn these switches on or off. The caller locks the player first, and saves it after."""
        named = {f"{channel}:{switch}": on for switch, on in wanted.items()}
        kept = [entry for entry in self.switched_off if entry not in named]
        self.switched_off = sorted(kept + [entry for entry, on in named.items() if not on])

    @property
    def quiet_hours(self) -> QuietHours | None:
        if self.quiet_from is None or self.quiet_to is None:
            return None
        return QuietHours(self.time_zone, self.quiet_from, self.quiet_to)

    @property
    def notice_language(self) -> str:
        """Return the language of the player's mail and push."""
        return self.language or self.browser_language or ENGLISH

    @property
    def reachable(self) -> bool:
        """Whether notices may be sent: the account is neither suspended nor closed."""
        return self.is_active and self.kind != Kind.DELETED


class FormerName(models.Model):
    """A name that a player has had, as a hash. Unlike its claim, it is erased with the account."""

    key = models.CharField(primary_key=True, max_length=64)
    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    claims = models.CharField(
        max_length=200, blank=True, help_text="Its keys, parted by spaces. Blank if it was reset."
    )


class Token(models.Model):
    """A personal token. It never expires, since a game can last months, and is stored hashed."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    name = models.CharField(max_length=100, blank=True)
    scopes = models.CharField(max_length=100, help_text="Parted by spaces.")
    created_at = models.DateTimeField(default=timekeeping.now)
    last_used_at = models.DateTimeField(null=True)
