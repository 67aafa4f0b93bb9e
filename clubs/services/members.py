"""Roles, and the ways out of a club. None of them leaves it without an owner."""

from contextlib import suppress
from uuid import UUID

from django.db import transaction
from django.db.models import Case, Exists, OuterRef, QuerySet, When

from clubs import notices
from clubs.models import Admission, Club, Membership, Role
from clubs.selectors import access
from clubs.services import admitting, running
from games.selectors.stopped import stopped
from games.services import club_tables
from languages.messages import because
from liarsdice_server import limits
from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem
from players.models import Kind, Player
from players.services import blocks
from tournaments.services import entries

# Clubs handed over in one run. The rest wait for the next.
BATCH = 50


def set_role(club: Club, player: Player, member_id: UUID, role: str) -> None:
    """Give a member a role. Somebody who has asked to join is let in first."""
    access.require_organiser(club, player)
    asking = club.admissions.filter(player=member_id, status=Admission.Status.REQUESTED).first()
    if asking:
        admitting.approve(club, asking.player)
    membership = _membership(club, member_id)
    if membership.role == role:
        return
    if not (member_id == player.id and role == Role.MEMBER):
        access.require_owner(club, player)
    _require_another_owner(club, membership)
    membership.role = role
    membership.save(update_fields=["role"])
    if role == Role.MEMBER:
        _withdraw_invitations_from(club, membership.player)
    wakeups.publish(wakeups.access_topic(member_id))


def leave(club: Club, player: Player) -> None:
    """Leave the club, decline its invitation, or take back a request to join it."""
    membership = club.memberships.filter(player=player).first()
    if membership:
        if _able(club.memberships.exclude(player=player)).exists():
            _require_another_owner(club, membership)
        _take_out(club, membership)
    elif not admitting.step_back(club, player) and not access.may_see(club, player):
        raise access.no_such_club()


def remove(club: Club, player: Player, member_id: UUID) -> None:
    if member_id == player.id:
        return leave(club, player)
    access.require_organiser(club, player)
    membership = _membership(club, member_id)
    if membership.role != Role.MEMBER:
        access.require_owner(club, player)
    _take_out(club, membership)
    notices.REMOVED.send(club, [membership.player])


def bar(club: Club, player: Player, other_id: UUID) -> None:
    """Keep a player out, removing them first if they are a member."""
    access.require_organiser(club, player)
    other = blocks.other_player_by_id(player=player, other_id=other_id)
    barred = club.admissions.filter(status=Admission.Status.BARRED)
    limits.require_quota("club_bars", barred.exclude(player=other).count)
    if access.is_member(club.id, other):
        remove(club, player, other.id)
    admitting.set_status(club, other, Admission.Status.BARRED)


def unbar(club: Club, player: Player, other_id: UUID) -> None:
    access.require_organiser(club, player)
    if not club.admissions.filter(player=other_id, status=Admission.Status.BARRED).delete()[0]:
        raise Problem("not_found", because("not_barred", "That player is not barred."))


def _membership(club: Club, player_id: UUID) -> Membership:
    found = club.memberships.select_related("player").filter(player=player_id).first()
    if found is None:
        raise Problem("not_found", because("no_such_club_member", "That player is not a member."))
    return found


def _able(memberships: QuerySet[Membership]) -> QuerySet[Membership]:
    return memberships.exclude(stopped("player"))


def _require_another_owner(club: Club, membership: Membership) -> None:
    others = club.memberships.filter(role=Role.OWNER).exclude(id=membership.id)
    if membership.role == Role.OWNER and not _able(others).exists():
        raise Problem(
            "forbidden",
            because("last_club_owner", "A club needs an owner. Make another member one first."),
        )


def _take_out(club: Club, membership: Membership) -> None:
    """End a membership, and with it the player's part in whatever has not started."""
    player = membership.player
    membership.delete()
    _withdraw_invitations_from(club, player)
    # With these locked, an entry that is under way is either seen here or refused.
    running.lock_live_tournaments(club)
    entries.leave_club(player, club.id)
    club_tables.take_out(club.id, player)
    if club.memberships.exists():
        _see_to_owner(club)
    else:
        running.close(club)


def _withdraw_invitations_from(club: Club, player: Player) -> None:
    """An invitation skips approval, so it lasts only while its sender may send one."""
    club.admissions.filter(inviter=player, status=Admission.Status.INVITED).delete()


def _see_to_owner(club: Club) -> None:
    """If no owner can act, make one of whoever has been longest an organiser, or else a member.

    Guests come after others of their role, as they may lose their account.
    """
    in_line = club.memberships.order_by(
        Case(*(When(role=role, then=place) for place, role in enumerate(Role))),
        Case(When(player__kind=Kind.GUEST, then=1), default=0),
        "joined_at",
        "id",
    )
    if heir := _able(in_line).first() or in_line.first():
        club.memberships.filter(id=heir.id).update(role=Role.OWNER)


def replace_stopped_owners() -> None:
    """Give an owner to each club whose own are all suspended, or belong to a stopped app."""
    able = _able(Membership.objects.filter(club=OuterRef("club")))
    stranded = Membership.objects.filter(
        stopped("player"), Exists(able), ~Exists(able.filter(role=Role.OWNER)), role=Role.OWNER
    )
    for club_id in set(stranded.values_list("club", flat=True)[:BATCH]):
        # It may have closed meanwhile.
        with suppress(Problem):
            running.change(club_id, _see_to_owner)


def erase(player: Player) -> None:
    """Take a closed account out of every club. It is safe to repeat."""
    for club_id in list(player.club_memberships.values_list("club", flat=True)):
        with transaction.atomic():
            club = Club.objects.select_for_update(no_key=True).get(id=club_id)
            for membership in club.memberships.filter(player=player):
                _take_out(club, membership)
    for rows in (player.club_admissions, player.club_invitations_sent, player.club_reports):
        rows.all().delete()
