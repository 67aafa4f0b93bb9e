"""Entering and leaving a tournament, and the organiser's say in who plays."""

from functools import partial
from typing import Annotated
from uuid import UUID

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.seats import NewBot
from games.api.talk import NewReport
from languages.messages import because
from liarsdice_server.http.endpoints import Operation
from liarsdice_server.http.field_types import TextOrBlank
from liarsdice_server.http.inputs import Input, Nothing
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import PLAY, READ
from liarsdice_server.problems import invalid
from players.api.name_lists import about_name_list, name_list
from players.authentication import caller
from tournaments.api import tournament_requests
from tournaments.api.events import ORGANISER_ERRORS
from tournaments.api.tournament_requests import TournamentEndpoint
from tournaments.models import MAX_PLAYERS, Invitation
from tournaments.selectors import access, results
from tournaments.selectors.shapes import InvitationsSent, TournamentInvitation, TournamentView
from tournaments.services import entries, invitations, moderation, organising


class Entering(Input):
    invite_code: TextOrBlank = Field("", max_length=100, description="If it is private.")


class NewTournamentReport(NewReport, Entering):
    pass


class NameList(Input):
    usernames: Annotated[list[str], name_list(MAX_PLAYERS)] = Field(
        description=about_name_list(MAX_PLAYERS)
    )


class JoinTournament(TournamentEndpoint):
    @Operation(
        "joinTournament",
        "Enter, which is your consent to be seated in every round",
        TournamentView,
        PLAY,
        example={"invite_code": "mfrggzdfmztwq2lk"},
        errors=("forbidden", "tournament_not_open", "tournament_full"),
        keyed=True,
    )
    def post(self, request: Request, tournament_id: UUID, body: Entering) -> Response:
        join = partial(entries.join, invite_code=body.invite_code)
        return tournament_requests.change(request, tournament_id, body, join, advance=False)


class Withdraw(TournamentEndpoint):
    @Operation(
        "withdrawFromTournament",
        "Leave, resigning any game of yours there; or decline an invitation",
        TournamentView,
        PLAY,
        errors=("not_a_player", "tournament_not_open"),
        keyed=True,
    )
    def post(self, request: Request, tournament_id: UUID, body: Nothing) -> Response:
        return tournament_requests.change(request, tournament_id, body, entries.withdraw)


class ReportTournament(TournamentEndpoint):
    @Operation(
        "reportTournament",
        "Report its name or description to the operator",
        None,
        PLAY,
        status=204,
        example={"reason": "The description is abusive."},
    )
    def post(self, request: Request, tournament_id: UUID, body: NewTournamentReport) -> Response:
        report = partial(
            moderation.report,
            player=caller(request),
            reason=body.reason,
            invite_code=body.invite_code,
        )
        organising.change(tournament_id, report)
        return Response(status=204)


class TournamentBots(TournamentEndpoint):
    @Operation(
        "addTournamentBot",
        "Enter a bot, as the organiser",
        TournamentView,
        PLAY,
        example={"level": "hard"},
        errors=(*ORGANISER_ERRORS, "tournament_full", "quota_reached"),
        keyed=True,
        admit=tournament_requests.organiser,
    )
    def post(self, request: Request, tournament_id: UUID, body: NewBot) -> Response:
        add = partial(entries.add_bot, level=body.level)
        return tournament_requests.change(request, tournament_id, body, add, advance=False)


class OneEntrant(TournamentEndpoint):
    @Operation(
        "removeEntrant",
        "Remove an entrant, as the organiser",
        TournamentView,
        PLAY,
        errors=ORGANISER_ERRORS,
    )
    def delete(self, request: Request, tournament_id: UUID, player_id: UUID) -> Response:
        """They lose their seat too, unless that game is rated. An organiser who plays cannot remove
        anyone who has been drawn for a table."""
        remove = partial(entries.remove, entrant_id=player_id)
        return tournament_requests.change(request, tournament_id, None, remove)


class TournamentInvitations(TournamentEndpoint):
    @Operation(
        "inviteToTournament",
        "Invite a list of players, as the organiser",
        InvitationsSent,
        PLAY,
        example={"usernames": ["bo", "cy"]},
        errors=(*ORGANISER_ERRORS, "quota_reached"),
        admit=tournament_requests.organiser,
    )
    def post(self, request: Request, tournament_id: UUID, body: NameList) -> Response:
        if not body.usernames:
            raise invalid({"usernames": [because("no_names_given", "Give at least one name.")]})
        player = caller(request)
        return Response(
            invitations.invite(tournament_id=tournament_id, player=player, usernames=body.usernames)
        )

    @Operation(
        "listTournamentInvitations",
        "Who was asked, and what they said",
        Page[TournamentInvitation],
        READ,
        errors=("forbidden",),
        admit=tournament_requests.organiser,
    )
    def get(self, request: Request, tournament_id: UUID, query: PageQuery) -> Response:
        tournament = access.find(tournament_id)
        access.require_organiser(tournament, caller(request))
        entered = tournament.entrants.filter(withdrawn_because="").values_list("player", flat=True)
        ids = set(entered)
        sent = tournament.invitations.exclude(closed=Invitation.Closed.WITHDRAWN)
        rows = sent.select_related("player").order_by("id")
        return Response(page(request, query, rows, lambda row: results.invitation_card(row, ids)))


class OneInvitation(TournamentEndpoint):
    @Operation(
        "withdrawTournamentInvitation",
        "Take back an invitation that has had no answer, as the organiser",
        TournamentView,
        PLAY,
        errors=("forbidden",),
    )
    def delete(self, request: Request, tournament_id: UUID, player_id: UUID) -> Response:
        withdraw = partial(invitations.withdraw, guest_id=player_id)
        return tournament_requests.change(request, tournament_id, None, withdraw, advance=False)
