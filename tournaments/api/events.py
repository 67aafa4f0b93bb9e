"""Making, listing, following, starting and cancelling tournaments."""

from typing import Annotated, Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.retries import idempotency_key_of
from games.api.streams import TicketQuery
from games.models import Visibility
from liarsdice_server.http import waiting
from liarsdice_server.http.endpoints import Operation
from liarsdice_server.http.field_types import one_of
from liarsdice_server.http.inputs import Nothing
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import PLAY, READ, Credential
from players.authentication import StreamAuthentication, caller, viewer
from players.models import Player
from tournaments import feed, news
from tournaments.api import tournament_requests
from tournaments.api.choices import NewTournament, TournamentChange
from tournaments.api.tournament_requests import TournamentEndpoint, TournamentQuery
from tournaments.models import Status, Tournament
from tournaments.selectors import access, views
from tournaments.selectors.shapes import TournamentSummary, TournamentView
from tournaments.services import editing, organising

ORGANISER_ERRORS = ("forbidden", "tournament_not_open")


class TournamentsQuery(PageQuery):
    status: Annotated[str, one_of(Status.values)] | None = None
    over: bool | None = Field(
        None,
        description="True for the finished and the cancelled, last to end first."
        " False for the rest.",
    )


class TournamentStreamQuery(TournamentQuery, TicketQuery):
    pass


def page_of_tournaments(
    request: Request, query: TournamentsQuery, tournaments: QuerySet[Any]
) -> Response:
    if query.status is not None:
        tournaments = tournaments.filter(status=query.status)
    if query.over is not None:
        tournaments = tournaments.filter(ended_at__isnull=not query.over)
    if query.over:
        tournaments = tournaments.order_by("-ended_at", "id")
    return Response(page(request, query, tournaments, lambda t: views.summary(t, viewer(request))))


class Tournaments(TournamentEndpoint):
    @Operation(
        "listTournaments",
        "Public tournaments, newest first",
        Page[TournamentSummary],
        READ,
        public=True,
    )
    def get(self, request: Request, query: TournamentsQuery) -> Response:
        public = views.listed(viewer(request)).filter(visibility=Visibility.PUBLIC)
        return page_of_tournaments(request, query, public)

    @Operation(
        "createTournament",
        "Make a tournament, without entering it",
        TournamentView,
        PLAY,
        status=201,
        example={"name": "Friday night", "rounds": 3, "clock": {"turn_seconds": 30}},
        errors=("quota_reached", "not_found", "forbidden"),
        keyed=True,
    )
    def post(self, request: Request, body: NewTournament) -> Response:
        tournament = organising.create(
            player=caller(request),
            plan=body.plan(caller(request)),
            idempotency_key=idempotency_key_of(request, body),
        )
        response = tournament_requests.show(request, tournament, 201)
        response["Location"] = f"{request.path}/{tournament.id}"
        return response


class MyTournaments(TournamentEndpoint):
    @Operation(
        "listMyTournaments",
        "Tournaments that you run, have entered or are invited to, and your clubs' live ones",
        Page[TournamentSummary],
        READ,
    )
    def get(self, request: Request, query: TournamentsQuery) -> Response:
        return page_of_tournaments(request, query, views.of_player(caller(request)))


class OneTournament(TournamentEndpoint):
    @Operation("getTournament", "One tournament", TournamentView, READ, public=True)
    def get(self, request: Request, tournament_id: UUID, query: TournamentQuery) -> Response:
        return tournament_requests.show(
            request, tournament_requests.visible(request, tournament_id, query)
        )

    @Operation(
        "editTournament",
        "Change it, as an organiser",
        TournamentView,
        PLAY,
        example={"name": "Saturday night", "clock": {"turn_seconds": 60}},
        errors=ORGANISER_ERRORS,
        admit=tournament_requests.organiser,
    )
    def patch(self, request: Request, tournament_id: UUID, body: TournamentChange) -> Response:
        """Once it has started, only `name` and `description` can change. Entrants get a
        `tournament_edited` notice of a change to when or how they play."""

        def edit(tournament: Tournament, player: Player) -> None:
            access.require_organiser(tournament, player)
            editing.edit(tournament, body.plan(tournament, player), by=player)

        return tournament_requests.change(request, tournament_id, None, edit, advance=False)


class TournamentStream(TournamentEndpoint):
    authentication_classes = (StreamAuthentication,)

    @Operation(
        "streamTournament",
        "A tournament as server-sent events",
        waiting.Feed,
        READ,
        public=True,
    )
    def get(
        self, request: Request, tournament_id: UUID, query: TournamentStreamQuery
    ) -> HttpResponse:
        """Named events. `tournament` is your view of it, on connecting and then as each round
        starts and ends. `entrants` has their number, when someone enters or leaves. `table_ended`
        has `round` and `game_id`. After any of them the standings may have changed. The stream
        closes once the tournament is over, and a reconnect with that `Last-Event-ID` gets 204."""
        over = tournament_requests.visible(request, tournament_id, query).over
        if over and request.META.get("HTTP_LAST_EVENT_ID") == feed.LAST_ID:
            return HttpResponse(status=204, content_type=waiting.EVENT_STREAM)
        credential = request.auth if isinstance(request.auth, Credential) else None
        source = feed.TournamentFeed(tournament_id, credential, query.invite_code)
        return waiting.stream(request, source, news.topic(tournament_id))


class StartTournament(TournamentEndpoint):
    @Operation(
        "startTournament",
        "Start the first round now, as the organiser",
        TournamentView,
        PLAY,
        errors=(*ORGANISER_ERRORS, "not_enough_players"),
        keyed=True,
        admit=tournament_requests.organiser,
    )
    def post(self, request: Request, tournament_id: UUID, body: Nothing) -> Response:
        return tournament_requests.change(request, tournament_id, body, organising.start)


class CancelTournament(TournamentEndpoint):
    @Operation(
        "cancelTournament",
        "Call it off, as the organiser",
        TournamentView,
        PLAY,
        errors=ORGANISER_ERRORS,
        keyed=True,
        admit=tournament_requests.organiser,
    )
    def post(self, request: Request, tournament_id: UUID, body: Nothing) -> Response:
        """Its games are cancelled too, except rated ones, which are played out."""
        return tournament_requests.change(request, tournament_id, body, organising.cancel)
