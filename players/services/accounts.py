"""Opening an account, signing in to it, and changing it."""

from collections.abc import Mapping
from functools import partial
from uuid import UUID, uuid4

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction

from languages import current
from languages.messages import because
from liarsdice_server import limits
from liarsdice_server.problems import Problem, invalid
from notices import outbox
from notices.models import Delivery
from players import names, passwords
from players.contact import whom_to_ask
from players.models import Kind, Player
from players.services import access, admission, naming, programs
from players.services import email as mail

WRONG_SIGN_IN = because(
    "wrong_username_or_password", "The username or password is wrong. Try again."
)


def register(
    *,
    username: str,
    password: str,
    email: str = "",
    invitation: str = "",
    address: str,
    player_id: UUID | None = None,
) -> Player:
    admission.require(invitation)
    naming.require_no_office(username)
    limits.spend(("registration", address))
    player = Player.objects.create_user(
        username,
        password,
        admit=partial(admission.admit, invitation),
        email=email,
        id=player_id or uuid4(),
        browser_language=current.language(),
    )
    mail.welcome(player=player)
    return player


def register_guest(*, username: str = "", address: str) -> Player:
    """Open an account that has no password, so that its token is its only key."""
    admission.require()
    if not settings.GUESTS:
        raise Problem(
            "forbidden",
            because("no_guests", "This server takes no guests. Register with POST /players."),
        )
    naming.require_no_office(username)
    limits.spend(("registration", address))
    return Player.objects.create_user(
        username or naming.free_name("guest"), kind=Kind.GUEST, browser_language=current.language()
    )


def sign_in(*, username: str, password: str, address: str) -> Player:
    with passwords.guess(name_key=names.key_of(username), address=address):
        player = Player.objects.signing_in_as(username)
        if player is None:
            # Take as long as a real check, so that timing tells nothing.
            make_password(password)
        if player is None or not player.check_password(password):
            raise Problem("not_authenticated", WRONG_SIGN_IN)
    require_not_suspended(player)
    return player


def require_not_suspended(player: Player) -> None:
    if not player.is_active:
        raise Problem(
            "suspended",
            because(
                "account_suspended",
                "This account is suspended. Ask {operator}.",
                operator=whom_to_ask(),
            ),
        )


def confirm_password(*, player: Player, given: str | None, field: str, address: str) -> None:
    """Make a signed-in player prove who they are, if they have a password to do it with."""
    if not player.has_usable_password():
        return
    if given is None:
        raise invalid({field: [because("current_password_needed", "Give your current password.")]})
    with passwords.guess(name_key=names.key_of(player.username), address=address):
        if not player.check_password(given):
            wrong = because("wrong_current_password", "That is not your current password.")
            reasons = {field: [wrong.as_data()]}
            raise Problem("forbidden", wrong, errors={field: [str(wrong)]}, error_reasons=reasons)


def set_password(*, player: Player, password: str, keep_token: UUID | None) -> None:
    player.set_password(password)
    with transaction.atomic():
        Player.objects.lock_signed_in(player)
        player.save(update_fields=["password"])
        if Player.objects.filter(id=player.id, kind=Kind.GUEST).update(kind=Kind.PERSON):
            player.kind = Kind.PERSON
        access.end_all(player=player, keep_token=keep_token)


@transaction.atomic
def set_name_and_password(
    *,
    player: Player,
    username: str | None,
    password: str,
    keep_token: UUID | None,
    invitation: str = "",
) -> None:
    """A guest who does this gains a lasting account, and so must be admitted like anyone else."""
    if player.kind == Kind.GUEST and Player.objects.lock_signed_in(player).kind == Kind.GUEST:
        admission.admit(invitation)
    if username:
        naming.rename(player=player, username=username)
    set_password(player=player, password=password, keep_token=keep_token)


@transaction.atomic
def update(
    *,
    player: Player,
    email: str | None,
    preferences: Mapping[str, bool],
    username: str | None = None,
    gave_password: bool = False,
    locale: Mapping[str, object] | None = None,
    push: Mapping[str, bool] | None = None,
    automated: bool | None = None,
) -> Player:
    """Change a player's settings. Those given as None stay, and an empty email is removed.

    `locale` has new values for any of `language`, `time_zone`, `quiet_from` and `quiet_to`.
    """
    player = Player.objects.lock_signed_in(player)
    if automated is not None:
        programs.set_automated(player, automated)
    if username is not None:
        naming.rename(player=player, username=username)
    if email is not None:
        mail.change_address(player=player, email=email, gave_password=gave_password)
    player.set_switches(Delivery.Channel.EMAIL, preferences)
    player.set_switches(Delivery.Channel.PUSH, push or {})
    for name, value in (locale or {}).items():
        setattr(player, name, value)
    player.save(update_fields=["switched_off", *(locale or {})])
    if (locale or {}).keys() - {"language"}:
        outbox.reconsider_held(player)
    return player
