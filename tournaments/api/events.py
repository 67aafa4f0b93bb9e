"""Making, listing, following, starting and cancelling tournaments."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.setup import ClockChoices, RulesField, seats_field
from games.api.streams import TicketQuery
from games.api.table_requests import idempotency_key_of
from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.models import Visibility
from liarsdice_server.http import waiting
from liarsdice_server.http.endpoints import Operation
from liarsdice_server.http.fields import (
    Line,
    Moment,
    Nothing,
    Strict,
    WholeNumber,
    Word,
    parse,
    parse_query,
)
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import PLAY, READ, Credential
from players.authentication import StreamAuthentication, caller, viewer
from tournaments import feed, news
from tournaments.api import tournament_requests
from tournaments.api.tournament_requests import TournamentEndpoint, TournamentQuery
from tournaments.models import MAX_NAME_LENGTH, MAX_PLAYERS, MAX_ROUNDS, Format, Status
from tournaments.selectors import views
from tournaments.selectors.shapes import TournamentSummary, TournamentView
from tournaments.services import organising

ORGANISER_ERRORS = ("forbidden", "tournament_not_open")


def _optional(least: int, most: int, about: str) -> WholeNumber:
    return WholeNumber(required=False, min_value=least, max_value=most, help_text=about)


class NewTournament(Strict):
    name = Line(max_length=MAX_NAME_LENGTH)
    format = Word(Format.values, required=False, help_text="`swiss` by default.")
    rounds = _optional(1, MAX_ROUNDS, "Of a Swiss; 3 by default.")
    table_size = seats_field(required=False, help_text="4 by default.")
    advance = _optional(1, MAX_SEATS - 1, "From each table of a knockout; 1 by default.")
    rules = RulesField(required=False, help_text="A preset's name, or a preset with options.")
    clock = ClockChoices(required=False, help_text="With no `game_seconds`, one is chosen to suit.")
    break_seconds = _optional(0, 3600, "By default 10 if a turn is under an hour, and otherwise 0.")
    visibility = Word(Visibility.values, required=False, help_text="`private` by default.")
    starts_at = Moment(required=False, help_text="Without it, the organiser starts it.")
    max_players = _optional(MIN_SEATS, MAX_PLAYERS, f"{MAX_PLAYERS} by default.")
    rated = serializers.BooleanField(required=False, help_text="False by default.")
    allow_programs = serializers.BooleanField(
        required=False, help_text="Whether `automated` players may enter. True by default."
    )


class TournamentsQuery(PageQuery):
    status = Word(Status.values, required=False)
    over = serializers.BooleanField(
        required=False,
        help_text="True for the finished and the cancelled, last to end first. False for the rest.",
    )


class TournamentStreamQuery(TournamentQuery, TicketQuery):
    pass


def _page(request: Request, tournaments: QuerySet[Any]) -> Response:
    query = parse_query(TournamentsQuery, request)
    if "status" in query:
        tournaments = tournaments.filter(status=query["status"])
    if "over" in query:
        tournaments = tournaments.filter(ended_at__isnull=not query["over"])
    if query.get("over"):
        tournaments = tournaments.order_by("-ended_at", "id")
    return Response(page(request, query, tournaments, lambda t: views.summary(t, viewer(request))))


class Tournaments(TournamentEndpoint):
    @Operation(
        "listTournaments",
        "Public tournaments, newest first",
        Page[TournamentSummary],
        READ,
        public=True,
        query=TournamentsQuery,
    )
    def get(self, request: Request) -> Response:
        return _page(request, views.public(viewer(request)))

    @Operation(
        "createTournament",
        "Make a tournament, without entering it",
        TournamentView,
        PLAY,
        status=201,
        body=NewTournament,
        example={"name": "Friday night", "rounds": 3, "clock": {"turn_seconds": 30}},
        errors=("quota_reached", "not_found"),
        keyed=True,
    )
    def post(self, request: Request) -> Response:
        fields = parse(NewTournament, request)
        tournament = organising.create(
            player=caller(request),
            plan=organising.Plan(**fields),
            idempotency_key=idempotency_key_of(request, fields),
        )
        response = tournament_requests.show(request, tournament, 201)
        response["Location"] = f"{request.path}/{tournament.id}"
        return response


class MyTournaments(TournamentEndpoint):
    @Operation(
        "listMyTournaments",
        "Tournaments that you organise, have entered or are invited to",
        Page[TournamentSummary],
        READ,
        query=TournamentsQuery,
    )
    def get(self, request: Request) -> Response:
        return _page(request, views.of_player(caller(request)))


class OneTournament(TournamentEndpoint):
    @Operation(
        "getTournament", "One tournament", TournamentView, READ, public=True, query=TournamentQuery
    )
    def get(self, request: Request, tournament_id: UUID) -> Response:
        query = parse_query(TournamentQuery, request)
        return tournament_requests.show(
            request, tournament_requests.visible(request, tournament_id, query)
        )


class TournamentStream(TournamentEndpoint):
    authentication_classes = (StreamAuthentication,)

    @Operation(
        "streamTournament",
        "A tournament as server-sent events",
        waiting.Feed,
        READ,
        public=True,
        query=TournamentStreamQuery,
    )
    def get(self, request: Request, tournament_id: UUID) -> HttpResponse:
        """Named events. `tournament` is your view of it, on connecting and then as each round
        starts and ends. `entrants` has their number, when someone enters or leaves. `table_ended`
        has `round` and `game_id`. After any of them the standings may have changed. The stream
        closes once the tournament is over, and a reconnect with that `Last-Event-ID` gets 204."""
        query = parse_query(TournamentStreamQuery, request)
        over = tournament_requests.visible(request, tournament_id, query).over
        if over and request.META.get("HTTP_LAST_EVENT_ID") == feed.LAST_ID:
            return HttpResponse(status=204, content_type=waiting.EVENT_STREAM)
        credential = request.auth if isinstance(request.auth, Credential) else None
        source = feed.TournamentFeed(tournament_id, credential, query["invite_code"])
        return waiting.stream(request, source, news.topic(tournament_id))


class StartTournament(TournamentEndpoint):
    @Operation(
        "startTournament",
        "Start the first round now, as the organiser",
        TournamentView,
        PLAY,
        body=Nothing,
        errors=(*ORGANISER_ERRORS, "not_enough_players"),
        keyed=True,
    )
    def post(self, request: Request, tournament_id: UUID) -> Response:
        _, idempotency_key = tournament_requests.read_order(Nothing, request, tournament_id)
        started = organising.start(
            tournament_id=tournament_id, player=caller(request), idempotency_key=idempotency_key
        )
        return tournament_requests.show(request, started)


class CancelTournament(TournamentEndpoint):
    @Operation(
        "cancelTournament",
        "Call it off, as the organiser",
        TournamentView,
        PLAY,
        body=Nothing,
        errors=ORGANISER_ERRORS,
        keyed=True,
    )
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Its games are cancelled too, except rated ones, which are played out."""
        _, idempotency_key = tournament_requests.read_order(Nothing, request, tournament_id)
        ended = organising.cancel(
            tournament_id=tournament_id, player=caller(request), idempotency_key=idempotency_key
        )
        return tournament_requests.show(request, ended)
