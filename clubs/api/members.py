"""Joining and leaving a club, and its organisers' say in who belongs."""

from functools import partial
from typing import Annotated
from uuid import UUID

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api import club_requests
from clubs.api.club_requests import ClubEndpoint
from clubs.models import Admission, Role
from clubs.selectors import views
from clubs.selectors.shapes import ClubAdmission, ClubMember, ClubView
from clubs.services import admitting, members, running
from games.api.retries import idempotency_key_of
from languages.messages import because
from liarsdice_server.http.endpoints import Operation
from liarsdice_server.http.field_types import LineOrBlank, one_of
from liarsdice_server.http.inputs import Input, Nothing
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import PLAY, READ
from liarsdice_server.problems import invalid
from players.authentication import caller
from tournaments.api.entrants import Entering, NameList
from tournaments.selectors.shapes import InvitationsSent

Status = Admission.Status
ClubRole = Annotated[str, one_of(Role.values)]
# For a route that only a club's owners and organisers may use.
for_organisers = partial(Operation, errors=("forbidden",), admit=club_requests.organiser)


class NewRole(Input):
    role: ClubRole = Field(Role.MEMBER.value)


class MembersQuery(PageQuery):
    role: ClubRole | None = None
    search: LineOrBlank = Field("", max_length=100, description="Only names that contain this.")


def _admissions(request: Request, club_id: UUID, query: PageQuery, *statuses: str) -> Response:
    rows = views.admissions(club_requests.organiser(request, club_id), statuses)
    return Response(page(request, query, rows, views.admission_card))


class JoinClub(ClubEndpoint):
    @Operation(
        "joinClub",
        "Join, or ask to",
        ClubView,
        PLAY,
        example={"invite_code": "mfrggzdfmztwq2lk"},
        errors=("forbidden", "quota_reached"),
        keyed=True,
    )
    def post(self, request: Request, club_id: UUID, body: Entering) -> Response:
        """If the club wants approval and has not invited you, `you.role` stays null and
        `you.requested` is true."""
        join = partial(admitting.join, invite_code=body.invite_code)
        return club_requests.change(request, club_id, join, body)


class LeaveClub(ClubEndpoint):
    @Operation(
        "leaveClub",
        "Leave, decline an invitation, or take back your request",
        ClubView,
        PLAY,
        example={"invite_code": "mfrggzdfmztwq2lk"},
        errors=("forbidden",),
        keyed=True,
    )
    def post(self, request: Request, club_id: UUID, body: Entering) -> Response:
        """You leave its waiting tables and unstarted tournaments too. The only owner must first
        name another, unless nobody else is left: the club then closes."""
        leave = partial(members.leave, player=caller(request))
        club = running.change(club_id, leave, idempotency_key_of(request, body))
        return club_requests.show(request, club)


class ClubMembers(ClubEndpoint):
    @Operation(
        "listClubMembers",
        "Its owners, organisers and members",
        Page[ClubMember],
        READ,
        public=True,
        errors=("forbidden",),
        admit=club_requests.inside,
    )
    def get(self, request: Request, club_id: UUID, query: MembersQuery) -> Response:
        rows = views.members(club_requests.inside(request, club_id), query.search)
        rows = rows.filter(role=query.role) if query.role else rows
        return Response(page(request, query, rows, views.member_card))


class OneClubMember(ClubEndpoint):
    @for_organisers(
        "setClubRole",
        "Change a member's role, or let in somebody who has asked",
        ClubView,
        PLAY,
        example={"role": "organiser"},
        errors=("forbidden", "quota_reached"),
    )
    def put(self, request: Request, club_id: UUID, player_id: UUID, body: NewRole) -> Response:
        """Only an owner changes roles. An organiser can let people in, and step down."""
        act = partial(members.set_role, member_id=player_id, role=body.role)
        return club_requests.change(request, club_id, act)

    @for_organisers("removeClubMember", "Remove a member, who may join again", ClubView, PLAY)
    def delete(self, request: Request, club_id: UUID, player_id: UUID) -> Response:
        """They leave its waiting tables and unstarted tournaments too. Only an owner removes an
        organiser or another owner."""
        return club_requests.change(request, club_id, partial(members.remove, member_id=player_id))


class ClubInvitations(ClubEndpoint):
    @for_organisers(
        "inviteToClub",
        "Invite a list of players, who then need no code or approval",
        InvitationsSent,
        PLAY,
        example={"usernames": ["bo", "cy"]},
    )
    def post(self, request: Request, club_id: UUID, body: NameList) -> Response:
        if not body.usernames:
            raise invalid({"usernames": [because("no_names_given", "Give at least one name.")]})
        return Response(
            admitting.invite(club_id=club_id, player=caller(request), usernames=body.usernames)
        )

    @for_organisers(
        "listClubInvitations", "Invitations that are open or declined", Page[ClubAdmission], READ
    )
    def get(self, request: Request, club_id: UUID, query: PageQuery) -> Response:
        return _admissions(request, club_id, query, Status.INVITED, Status.DECLINED)


class OneClubInvitation(ClubEndpoint):
    @for_organisers("withdrawClubInvitation", "Withdraw an invitation", ClubView, PLAY)
    def delete(self, request: Request, club_id: UUID, player_id: UUID) -> Response:
        act = partial(admitting.withdraw_invitation, guest_id=player_id)
        return club_requests.change(request, club_id, act)


class ClubRequests(ClubEndpoint):
    @for_organisers("listClubRequests", "Who is waiting to be let in", Page[ClubAdmission], READ)
    def get(self, request: Request, club_id: UUID, query: PageQuery) -> Response:
        """To let one in, PUT them among the members."""
        return _admissions(request, club_id, query, Status.REQUESTED)


class OneClubRequest(ClubEndpoint):
    @for_organisers("refuseClubRequest", "Turn down a request to join", ClubView, PLAY)
    def delete(self, request: Request, club_id: UUID, player_id: UUID) -> Response:
        act = partial(admitting.refuse, applicant_id=player_id)
        return club_requests.change(request, club_id, act)


class ClubBars(ClubEndpoint):
    @for_organisers("listClubBars", "Who is barred", Page[ClubAdmission], READ)
    def get(self, request: Request, club_id: UUID, query: PageQuery) -> Response:
        return _admissions(request, club_id, query, Status.BARRED)


class OneClubBar(ClubEndpoint):
    @for_organisers(
        "barFromClub",
        "Keep a player out, removing them if they are a member",
        ClubView,
        PLAY,
        errors=("forbidden", "quota_reached"),
    )
    def put(self, request: Request, club_id: UUID, player_id: UUID, body: Nothing) -> Response:
        return club_requests.change(request, club_id, partial(members.bar, other_id=player_id))

    @for_organisers("unbarFromClub", "Lift a bar", ClubView, PLAY)
    def delete(self, request: Request, club_id: UUID, player_id: UUID) -> Response:
        return club_requests.change(request, club_id, partial(members.unbar, other_id=player_id))
