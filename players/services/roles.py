"""The three roles of an operator, each a group, and giving one to a player."""

from typing import Any
from uuid import UUID

from django.apps import apps as installed
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import Q, QuerySet

from languages.messages import in_english
from liarsdice_server.problems import Problem
from players.models import AuditEntry, Kind, Player
from players.services import access

NONE, VIEWER, MODERATOR, ADMINISTRATOR = "none", "viewer", "moderator", "administrator"
# What each role may do besides looking.
POWERS = {
    VIEWER: (),
    MODERATOR: ("moderate", "referee"),
    ADMINISTRATOR: ("moderate", "referee", "operate"),
}
VIEWED_APPS = ("players", "games", "tournaments", "clubs")


def update_role_permissions(*, using: str, apps: Apps = installed, **signal: Any) -> None:
    """Update the roles' permissions after each migrate, so that they cover new models."""
    try:
        groups = apps.get_model("auth", "Group").objects.using(using)
        permissions = apps.get_model("auth", "Permission").objects.using(using)
    except LookupError:
        # A partial migrate, which has not made their tables yet.
        return
    for label in VIEWED_APPS:
        create_permissions(installed.get_app_config(label), verbosity=0, using=using, apps=apps)
    ours = permissions.filter(content_type__app_label__in=VIEWED_APPS)
    for role, powers in POWERS.items():
        group, _ = groups.get_or_create(name=role)
        group.permissions.set(ours.filter(Q(codename__startswith="view_") | Q(codename__in=powers)))


def held_by(player: Player) -> str:
    return player.groups.filter(name__in=POWERS).values_list("name", flat=True).first() or NONE


def administrators() -> QuerySet[Player]:
    """Return the administrators, superusers included."""
    members = Player.groups.through.objects.filter(group__name=ADMINISTRATOR).values("player")
    return Player.objects.filter(Q(is_superuser=True) | Q(id__in=members), is_staff=True)


@transaction.atomic
def assign(*, actor: Player | None, reason: str, player_id: UUID, role: str) -> str:
    """Give a player this role alone, and return their old one. The command line has no actor."""
    found = Player.objects.lock(player_id)
    if not found or found[0].kind != Kind.PERSON:
        raise Problem(
            "forbidden", in_english("Only a registered player can hold a role, not a guest or bot.")
        )
    player = found[0]
    if player == actor:
        raise Problem("forbidden", in_english("That is your own account. Ask another operator."))
    before = "superuser" if player.is_superuser else held_by(player)
    if actor and not actor.is_superuser and before in ("superuser", ADMINISTRATOR):
        raise Problem(
            "forbidden", in_english("Only a superuser can change an administrator's role.")
        )
    player.groups.set([] if role == NONE else [Group.objects.get(name=role)])
    player.user_permissions.clear()
    player.is_staff, player.is_superuser = role != NONE, False
    player.save(update_fields=["is_staff", "is_superuser"])
    if role == NONE:
        # Or a later role would revive their sessions.
        access.end_sessions_and_links(player=player)
    AuditEntry.objects.create(
        actor=actor,
        action="assign_role",
        player_id=player.id,
        detail=f"From {before} to {role}",
        reason=reason,
    )
    return before
