"""Making a club, changing its settings, and closing it."""

from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from django.db import transaction

from clubs import hooks
from clubs.models import Club, Role
from clubs.selectors import access
from clubs.selectors.views import folded
from games.engine.rules import CLASSIC, as_data
from games.models import Visibility
from games.services import club_tables, tables
from games.services.idempotency import IdempotencyKey, once
from liarsdice_server import limits, timekeeping
from players.models import Player
from tournaments.models import LIVE, Tournament
from tournaments.selectors import access as tournament_access
from tournaments.services import ending


def create(
    *, player: Player, settings: Mapping[str, Any], idempotency_key: IdempotencyKey | None = None
) -> Club:
    """Make a club. `settings` has values for its fields, and must have the name."""

    @transaction.atomic
    def act() -> Club:
        now = timekeeping.now()
        club = Club(
            visibility=Visibility.PRIVATE,
            approval=False,
            rules=as_data(CLASSIC),
            invite_code=tables.new_invite_code(),
            created_at=now,
        )
        if idempotency_key:
            idempotency_key.receipt(club.id).save(force_insert=True)
        require_room_for_membership(player)
        limits.require_quota("clubs", player.club_memberships.filter(role=Role.OWNER).count)
        limits.spend(("new_club", player.id))
        save(club, settings)
        club.memberships.create(player=player, role=Role.OWNER, joined_at=now)
        return club

    return once(idempotency_key, act, lambda club_id: access.visible(club_id, player))


def require_room_for_membership(player: Player) -> None:
    """Check the quota of clubs joined. The player stays locked until the transaction ends."""
    Player.objects.lock(player.id)
    limits.require_quota("club_memberships", player.club_memberships.count)


def change(
    club_id: UUID, act: Callable[[Club], object], idempotency_key: IdempotencyKey | None = None
) -> Club:
    """Run `act` under the club's lock, once for each Idempotency-Key.

    Every service that takes a club is run by this.
    """

    @transaction.atomic
    def attempt() -> Club:
        club = access.lock(club_id)
        # First, so that a repeat is known before it is charged to any rate.
        if idempotency_key:
            idempotency_key.receipt(club.id).save(force_insert=True)
        act(club)
        return club

    return once(idempotency_key, attempt, lambda subject: Club.objects.get(id=subject))


def replace_code(club: Club, player: Player) -> None:
    access.require_organiser(club, player)
    save(club, {"invite_code": tables.new_invite_code()})


def save(club: Club, settings: Mapping[str, Any]) -> None:
    for name, value in settings.items():
        setattr(club, name, value)
    club.search_text = folded(f"{club.name} {club.description}")
    club.save()


def erase_words(club: Club) -> None:
    save(club, {"name": "", "description": ""})
    hooks.erasing_words.call_all(club)


def lock_live_tournaments(club: Club) -> list[Tournament]:
    live = Tournament.objects.filter(club_id=club.id, status__in=LIVE).order_by("id")
    locked = map(tournament_access.lock, live.values_list("id", flat=True))
    return [tournament for tournament in locked if not tournament.over]


def close_as_owner(club: Club, player: Player) -> None:
    access.require_owner(club, player)
    close(club)


def close(club: Club) -> None:
    """End the club for good. Games that are being played at its tables go on."""
    hooks.closing.call_all(club)
    for tournament in lock_live_tournaments(club):
        ending.cancel(tournament, because="organiser")
    for rows in (club.memberships, club.admissions, club.reports):
        rows.all().delete()
    club_tables.close_all(club.id)
    club.closed_at = timekeeping.now()
    erase_words(club)
