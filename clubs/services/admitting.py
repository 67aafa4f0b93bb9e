"""The ways into a club: its link, an invitation, or a request that an organiser answers."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction

from clubs import notices
from clubs.models import Admission, Club
from clubs.models.club import ORGANISING
from clubs.selectors import access, joining
from clubs.services import running
from languages.messages import because
from liarsdice_server import limits, timekeeping
from liarsdice_server.problems import Problem
from players.models import Kind, Player
from players.services import blocks
from tournaments.selectors.shapes import InvitationsSent

Status = Admission.Status


def join(club: Club, player: Player, invite_code: str = "") -> None:
    """Join, or where the club wants approval and has not invited the player, ask to."""
    if not access.may_see(club, player, invite_code):
        raise access.no_such_club()
    if access.is_member(club.id, player):
        return
    if refusal := joining.refusal_to_join(club, player):
        raise refusal
    status = club.admissions.filter(player=player).values_list("status", flat=True).first()
    if club.approval and status == Status.REQUESTED:
        return
    limits.spend(("club_joining", player.id))
    if club.approval and status != Status.INVITED:
        _request(club, player)
    else:
        _admit(club, player)


def _admit(club: Club, player: Player) -> None:
    limits.require_quota("club_members", club.memberships.count)
    running.require_room_for_membership(player)
    club.admissions.filter(player=player).delete()
    club.memberships.create(player=player, joined_at=timekeeping.now())


def _request(club: Club, player: Player) -> None:
    limits.require_quota("club_requests", club.admissions.filter(status=Status.REQUESTED).count)
    running.require_room_for_membership(player)
    set_status(club, player, Status.REQUESTED)
    in_charge = club.memberships.filter(role__in=ORGANISING).select_related("player")
    apart = blocks.blocked_either_way(player, [each.player_id for each in in_charge])
    told = [each.player for each in in_charge if each.player_id not in apart]
    notices.REQUESTED.send(club, told, applicant_id=str(player.id))


def set_status(club: Club, player: Player, status: str) -> None:
    values = {"status": status, "inviter": None, "created_at": timekeeping.now()}
    club.admissions.update_or_create(player=player, defaults=values)


def approve(club: Club, applicant: Player) -> None:
    if joining.refusal_to_join(club, applicant):
        raise Problem("forbidden", because("cannot_be_admitted", "That player cannot be let in."))
    try:
        _admit(club, applicant)
    except Problem as refusal:
        if refusal.message.reason != "quota_of_club_memberships":
            raise
        theirs = because("applicant_in_too_many_clubs", "That player is in too many clubs.")
        raise Problem("quota_reached", theirs) from None
    notices.ADMITTED.send(club, [applicant])


def refuse(club: Club, player: Player, applicant_id: UUID) -> None:
    access.require_organiser(club, player)
    waiting = club.admissions.filter(player=applicant_id, status=Status.REQUESTED)
    if not waiting.update(status=Status.REFUSED, created_at=timekeeping.now()):
        raise Problem(
            "not_found", because("no_club_request", "That player is not waiting to be let in.")
        )


def step_back(club: Club, player: Player) -> bool:
    """Decline the player's invitation, or take back their request. Say if they had either."""
    own = club.admissions.filter(player=player)
    declined = own.filter(status=Status.INVITED).update(
        status=Status.DECLINED, created_at=timekeeping.now()
    )
    return bool(declined or own.filter(status=Status.REQUESTED).delete()[0])


@transaction.atomic
def invite(*, club_id: UUID, player: Player, usernames: Sequence[str]) -> InvitationsSent:
    """Invite players by name. It is safe to repeat, since nobody is invited twice."""
    club = access.lock(club_id)
    access.require_organiser(club, player)
    named = Player.objects.all_named(usernames)
    ids = [guest.id for guest in named.values()]
    members = set(club.memberships.filter(player__in=ids).values_list("player", flat=True))
    earlier = {each.player_id: each for each in club.admissions.filter(player__in=ids)}
    apart = blocks.blocked_either_way(player, ids)
    sent, guests = InvitationsSent(invited=[], already=[], unknown=[], refused=[]), []
    for name in usernames:
        if (guest := named.get(name)) is None:
            sent["unknown"].append(name)
            continue
        admission = earlier.get(guest.id)
        if guest.id in members or (admission and admission.status == Status.INVITED):
            sent["already"].append(guest.username)
        elif guest.id in apart or not _may_be_invited(guest, admission):
            sent["refused"].append(guest.username)
        else:
            sent["invited"].append(guest.username)
            guests.append(guest)
    if guests:
        limits.spend(("club_invitation", player.id), requests=len(guests))
        _send(club, player, guests)
    return sent


def _may_be_invited(guest: Player, admission: Admission | None) -> bool:
    if guest.kind == Kind.BOT or not guest.is_active:
        return False
    return admission is None or not (
        admission.status == Status.BARRED or joining.said_no_lately(admission, Status.DECLINED)
    )


def _send(club: Club, inviter: Player, guests: Sequence[Player]) -> None:
    now = timekeeping.now()
    club.admissions.filter(player__in=guests).delete()
    Admission.objects.bulk_create(
        Admission(club=club, player=guest, status=Status.INVITED, inviter=inviter, created_at=now)
        for guest in guests
    )
    notices.INVITED.send(club, guests)


def withdraw_invitation(club: Club, player: Player, guest_id: UUID) -> None:
    access.require_organiser(club, player)
    still_open = club.admissions.filter(player=guest_id, status=Status.INVITED)
    if not still_open.delete()[0]:
        raise Problem(
            "not_found",
            because("no_club_invitation", "That player has no open invitation to this club."),
        )
