"""Entering and leaving a tournament, and the organiser's say in who plays."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games.api.seats import NewBot
from games.api.table_requests import idempotency_key_of
from liarsdice_server.http.endpoints import Operation
from liarsdice_server.http.fields import Nothing, Strict, Text, parse, parse_query
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import PLAY, READ
from liarsdice_server.problems import invalid
from players.api.name_lists import Usernames
from players.authentication import caller
from tournaments.api import tournament_requests
from tournaments.api.events import ORGANISER_ERRORS
from tournaments.api.tournament_requests import TournamentEndpoint
from tournaments.models import MAX_PLAYERS
from tournaments.selectors import access, results
from tournaments.selectors.shapes import InvitationsSent, TournamentInvitation, TournamentView
from tournaments.services import entries, invitations


class Entering(Strict):
    invite_code = Text(default="", allow_blank=True, max_length=100, help_text="If it is private.")


class NameList(Strict):
    usernames = Usernames(most=MAX_PLAYERS)


class JoinTournament(TournamentEndpoint):
    @Operation(
        "joinTournament",
        "Enter, which is your consent to be seated in every round",
        TournamentView,
        PLAY,
        body=Entering,
        example={"invite_code": "mfrggzdfmztwq2lk"},
        errors=("forbidden", "tournament_not_open", "tournament_full"),
        keyed=True,
    )
    def post(self, request: Request, tournament_id: UUID) -> Response:
        fields = parse(Entering, request)
        tournament = entries.join(
            tournament_id=tournament_id,
            player=caller(request),
            idempotency_key=idempotency_key_of(request, fields),
            **fields,
        )
        return tournament_requests.show(request, tournament)


class Withdraw(TournamentEndpoint):
    @Operation(
        "withdrawFromTournament",
        "Leave, resigning any game of yours there; or decline an invitation",
        TournamentView,
        PLAY,
        body=Nothing,
        errors=("not_a_player", "tournament_not_open"),
        keyed=True,
    )
    def post(self, request: Request, tournament_id: UUID) -> Response:
        idempotency_key = idempotency_key_of(request, parse(Nothing, request))
        left = entries.withdraw(
            tournament_id=tournament_id, player=caller(request), idempotency_key=idempotency_key
        )
        return tournament_requests.show(request, left)


class TournamentBots(TournamentEndpoint):
    @Operation(
        "addTournamentBot",
        "Enter a bot, as the organiser",
        TournamentView,
        PLAY,
        body=NewBot,
        example={"level": "hard"},
        errors=(*ORGANISER_ERRORS, "tournament_full", "quota_reached"),
        keyed=True,
    )
    def post(self, request: Request, tournament_id: UUID) -> Response:
        fields, idempotency_key = tournament_requests.read_order(NewBot, request, tournament_id)
        tournament = entries.add_bot(
            tournament_id=tournament_id,
            player=caller(request),
            idempotency_key=idempotency_key,
            **fields,
        )
        return tournament_requests.show(request, tournament)


class OneEntrant(TournamentEndpoint):
    @Operation(
        "removeEntrant",
        "Remove an entrant, as the organiser",
        TournamentView,
        PLAY,
        errors=ORGANISER_ERRORS,
    )
    def delete(self, request: Request, tournament_id: UUID, player_id: UUID) -> Response:
        """They lose their seat too, unless that game is rated or the organiser plays in it."""
        tournament = entries.remove(
            tournament_id=tournament_id, player=caller(request), entrant_id=player_id
        )
        return tournament_requests.show(request, tournament)


class TournamentInvitations(TournamentEndpoint):
    @Operation(
        "inviteToTournament",
        "Invite a list of players, as the organiser",
        InvitationsSent,
        PLAY,
        body=NameList,
        example={"usernames": ["bo", "cy"]},
        errors=(*ORGANISER_ERRORS, "quota_reached"),
    )
    def post(self, request: Request, tournament_id: UUID) -> Response:
        fields, _ = tournament_requests.read_order(NameList, request, tournament_id)
        if not fields["usernames"]:
            raise invalid({"usernames": ["Give at least one name."]})
        player = caller(request)
        return Response(invitations.invite(tournament_id=tournament_id, player=player, **fields))

    @Operation(
        "listTournamentInvitations",
        "Who was asked, and what they said",
        Page[TournamentInvitation],
        READ,
        query=PageQuery,
        errors=("forbidden",),
    )
    def get(self, request: Request, tournament_id: UUID) -> Response:
        tournament = access.find(tournament_id)
        access.require_organiser(tournament, caller(request))
        entered = tournament.entrants.filter(withdrawn_because="").values_list("player", flat=True)
        ids, query = set(entered), parse_query(PageQuery, request)
        rows = tournament.invitations.select_related("player").order_by("id")
        return Response(page(request, query, rows, lambda row: results.invitation_card(row, ids)))
