"""Giving out names, and changing them. An old name stays claimed, like every other."""

import re
import secrets
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction

from languages.formats import duration, moment
from languages.messages import because
from liarsdice_server import timekeeping
from liarsdice_server.problems import Problem, invalid
from notices import outbox
from notices.kinds import all_kinds
from players import names, staff_names
from players.models import FormerName, NameClaim, Player
from players.notices import NameReset
from players.selectors import next_rename_at

GIVEN_TO_GUESTS = re.compile(r"guest-[0-9]{6,}")


def require_no_office(username: str) -> None:
    if staff_names.claims_office(username):
        claim = because(
            "username_claims_office",
            "That name could pass for this server's staff or bots. Choose another.",
        )
        raise invalid({"username": [claim]})


def free_name(prefix: str) -> str:
    """Return an unused name with a random number, which grows longer as names run out."""
    digits = 6
    while True:
        name = f"{prefix}-{secrets.randbelow(10**digits):0{digits}}"
        if _is_free(name):
            return name
        digits += 1


def nearest_free(typed: str) -> str | None:
    """Return a name like this text that could be taken now, if there is one."""
    nearest = names.nearest_to(typed)
    if not any(character.isalnum() for character in nearest):
        return None
    numbers = (2, 3, 1000 + secrets.randbelow(9000))
    numbered = (f"{nearest[: names.MAX_LENGTH - len(str(n))]}{n}" for n in numbers)
    for name in (nearest, *numbered):
        try:
            names.validate(name)
        except ValidationError:
            continue
        if not staff_names.claims_office(name) and _is_free(name):
            return name
    return None


def _is_free(name: str) -> bool:
    return not NameClaim.objects.filter(key__in=names.keys_of(name)).exists()


@transaction.atomic
def rename(*, player: Player, username: str) -> None:
    Player.objects.lock_signed_in(player)
    player.refresh_from_db(fields=["username", "name_key", "renamed_at"])
    if username == player.username:
        return
    if allowed_at := next_rename_at(player):
        raise Problem(
            "quota_reached",
            because(
                "renamed_too_recently",
                "A name can be changed once in {period}. Try again after {time}.",
                quota="renames",
                limit=1,
                period=duration(int(names.KEPT_FOR.total_seconds())),
                time=moment(allowed_at),
            ),
        )
    require_no_office(username)
    player.reset_name_key = None
    first_choice = GIVEN_TO_GUESTS.fullmatch(player.username) and not player.former_names.exists()
    _give(player, username, own=_claims_to_take_back(player, username))
    if first_choice:
        # As for someone who registers, the first name that a guest chooses starts no wait.
        player.renamed_at = None
        player.save(update_fields=["renamed_at"])


def _claims_to_take_back(player: Player, username: str) -> list[str]:
    """Return the claims on a former name, which a player may take back just after a recovery."""
    former = player.former_names.filter(key=names.key_of(username)).first()
    return former.claims.split() if former and player.renamed_at is None else []


def reset(*, player: Player) -> None:
    """Replace a locked player's name with a neutral one.

    They may not learn it until they have signed in, so the name they chose still serves for that.
    """
    player.reset_name_key = player.reset_name_key or player.name_key
    taken_away = player.name_key
    _give(player, free_name("player"))
    player.former_names.filter(key=taken_away).update(claims="")
    outbox.send(all_kinds()[NameReset.name], player, {})


def _give(player: Player, username: str, *, own: Iterable[str] = ()) -> None:
    claims = " ".join(sorted(names.keys_of(player.username)))
    FormerName.objects.update_or_create(
        key=names.key_of(player.username), player=player, defaults={"claims": claims}
    )
    player.name_key = NameClaim.take(username, in_place_of=player.username, own=own)
    player.username, player.renamed_at = username, timekeeping.now()
    player.save(update_fields=["username", "name_key", "reset_name_key", "renamed_at"])
