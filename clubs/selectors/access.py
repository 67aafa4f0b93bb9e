"""Who may see a club, who is in it, and who may run it."""

import hmac
from uuid import UUID

from clubs.models import Admission, Club, Membership, Role
from clubs.models.club import ORGANISING
from games.models import Visibility
from languages.messages import because
from liarsdice_server.problems import Problem
from players.models import Player

PENDING = (Admission.Status.INVITED, Admission.Status.REQUESTED)
MEMBERS_ONLY = because("club_members_only", "That is for the club's members only. Join it first.")


def no_such_club() -> Problem:
    """Return the refusal, which is the same for a private club as for a missing one."""
    return Problem(
        "not_found",
        because("no_such_club", "There is no such club. If it is private, give its invite_code."),
    )


def find(club_id: UUID) -> Club:
    found = Club.objects.filter(id=club_id, closed_at=None).first()
    if found is None:
        raise no_such_club()
    return found


def lock(club_id: UUID) -> Club:
    """Lock and load a club. Take this lock before that of any of its tournaments."""
    list(Club.objects.filter(id=club_id).select_for_update(no_key=True).values("id"))
    return find(club_id)


def role_of(club_id: UUID, player: Player | None) -> str | None:
    if player is None:
        return None
    own = Membership.objects.filter(club=club_id, player=player)
    return own.values_list("role", flat=True).first()


def is_member(club_id: UUID, player: Player | None) -> bool:
    return role_of(club_id, player) is not None


def may_organise(club_id: UUID, player: Player | None) -> bool:
    return role_of(club_id, player) in ORGANISING


def has_code(club: Club, invite_code: str) -> bool:
    return hmac.compare_digest(invite_code.strip().lower().encode(), club.invite_code.encode())


def may_see(club: Club, viewer: Player | None, invite_code: str = "") -> bool:
    """Say whether the viewer may see the club's name, description and rules."""
    if club.visibility == Visibility.PUBLIC or has_code(club, invite_code):
        return True
    return viewer is not None and (
        is_member(club.id, viewer)
        or club.admissions.filter(player=viewer, status__in=PENDING).exists()
    )


def may_see_inside(club: Club, viewer: Player | None) -> bool:
    """Say whether the viewer may see its members, seasons and winners."""
    return club.visibility == Visibility.PUBLIC or is_member(club.id, viewer)


def visible(club_id: UUID, viewer: Player | None, invite_code: str = "") -> Club:
    club = find(club_id)
    if not may_see(club, viewer, invite_code):
        raise no_such_club()
    return club


def require_inside(club: Club, viewer: Player | None) -> None:
    if not may_see_inside(club, viewer):
        raise _refusal(club, viewer, Problem("forbidden", MEMBERS_ONLY))


def require_member(club: Club, player: Player | None) -> None:
    if not is_member(club.id, player):
        raise _refusal(club, player, Problem("forbidden", MEMBERS_ONLY))


def require_organiser(club: Club, player: Player) -> None:
    if not may_organise(club.id, player):
        why = because("not_club_organiser", "Only the club's owners and organisers can do that.")
        raise _refusal(club, player, Problem("forbidden", why))


def require_owner(club: Club, player: Player) -> None:
    if role_of(club.id, player) != Role.OWNER:
        why = because("not_club_owner", "Only the club's owners can do that.")
        raise _refusal(club, player, Problem("forbidden", why))


def _refusal(club: Club, viewer: Player | None, if_seen: Problem) -> Problem:
    return if_seen if may_see(club, viewer) else no_such_club()
