"""The players that a service app makes, and finds again by its own ids."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet

from languages.messages import because
from liarsdice_server import limits
from liarsdice_server.problems import Problem
from players import names, staff_names
from players.models import Kind, Player
from players.services import admission, naming, service_apps

# Leaves room in a name for a hyphen and a number.
STEM_LENGTH = names.MAX_LENGTH - 10


def of_app(app_id: UUID) -> QuerySet[Player]:
    return Player.objects.filter(app=app_id)


def find(*, app_id: UUID, external_id: str) -> Player:
    if member := of_app(app_id).filter(external_id=external_id).first():
        return member
    raise Problem(
        "not_found",
        because(
            "no_such_app_player", "Your app has no player with that id. PUT this path to make one."
        ),
    )


def ensure(
    *, app_id: UUID, external_id: str, username: str = "", invitation: str = ""
) -> tuple[Player, bool]:
    """Find or make the member, and return it with whether this call made it."""
    known = of_app(app_id).filter(external_id=external_id)
    if member := known.first():
        return member, False
    with transaction.atomic():
        app = service_apps.lock_approved(app_id)
        if member := known.first():
            return member, False
        admission.admit(invitation)
        limits.require_quota("app_players", of_app(app_id).count)
        limits.spend(("new_app_player", app_id))
        facts: dict[str, Any] = {
            "app": app,
            "app_name": app.registration.name,
            "external_id": external_id,
        }
        for name in _names_like(username):
            with suppress(Problem):
                return Player.objects.create_user(name, None, kind=Kind.MEMBER, **facts), True
    raise Problem("username_taken", because("no_free_name", "No free name was found. Try again."))


def _names_like(wanted: str) -> Iterator[str]:
    """Yield usernames close to a nickname, best first, so that no nickname is refused."""
    name = names.nearest_to(wanted)
    if _fit(name):
        yield name
    if name and not staff_names.claims_office(name):
        numbered = naming.free_name(name[:STEM_LENGTH])
        if _fit(numbered):
            yield numbered
    yield naming.free_name("member")


def _fit(name: str) -> bool:
    try:
        names.validate(name)
    except ValidationError:
        return False
    return not staff_names.claims_office(name)
