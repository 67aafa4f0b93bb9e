"""Making, listing, following and changing seasons and their evenings."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.http import HttpResponse
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.season_choices import EveningTime, NewSeason, SeasonChanges
from clubs.models import Season
from clubs.season_feed import SeasonFeed
from clubs.selectors import access, season_views, seasons
from clubs.selectors.season_shapes import SeasonSummary, SeasonView
from clubs.services import season_evenings, season_sweep
from clubs.services import seasons as organising
from games.api.retries import idempotency_key_of
from games.api.streams import TicketQuery
from liarsdice_server.http import waiting
from liarsdice_server.http.addresses import base_url
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.inputs import Input, Nothing
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import PLAY, READ, Credential
from players.authentication import StreamAuthentication, caller, viewer
from tournaments.news import season_topic

ERRORS = ("forbidden", "tournament_not_open", "quota_reached")


class SeasonEndpoint(Endpoint):
    tag = "Clubs"


class SeasonsQuery(PageQuery):
    over: bool | None = Field(None, description="True for those that have finished, or else false.")


def _club_organiser(request: Request, club_id: UUID) -> None:
    access.require_organiser(access.find(club_id), caller(request))


def _organiser(request: Request, season_id: UUID, number: int = 0) -> None:
    seasons.organised(season_id, caller(request))


def _show(request: Request, season_id: UUID, status: int = 200) -> Response:
    seasons.visible(season_id, viewer(request))
    return Response(season_views.view(season_id, viewer(request), base_url(request)), status)


def _change(
    request: Request, season_id: UUID, body: Input | None, act: Callable[[Season], None]
) -> Response:
    """Have an organiser change a season. With a `body`, it is once for each Idempotency-Key."""
    key = None if body is None else idempotency_key_of(request, body)
    organising.change(season_id, caller(request), act, key)
    return _show(request, season_id)


class ClubSeasons(SeasonEndpoint):
    @Operation(
        "listSeasons",
        "A club's seasons, newest first, each with its next evening or its winners",
        Page[SeasonSummary],
        READ,
        public=True,
        errors=("forbidden",),
    )
    def get(self, request: Request, club_id: UUID, query: SeasonsQuery) -> Response:
        club = access.find(club_id)
        access.require_inside(club, viewer(request))
        rows = seasons.of_club(club)
        for season in rows.filter(ended_at=None):
            season_sweep.catch_up(season)
        if query.over is not None:
            rows = rows.filter(ended_at__isnull=not query.over)
        entered = season_views.entered_by(viewer(request), club_id)
        show = partial(season_views.summary, entered=entered)
        return Response(page(request, query, season_views.listed(rows), show))

    @Operation(
        "createSeason",
        "Make a season, whose events then make themselves",
        SeasonView,
        PLAY,
        status=201,
        example={
            "name": "Spring league",
            "first_at": "2027-03-04T19:30",
            "time_zone": "Europe/Paris",
            "best": 6,
            "tournament": {"rounds": 3, "clock": {"turn_seconds": 30}},
        },
        errors=("forbidden", "quota_reached"),
        keyed=True,
        admit=_club_organiser,
    )
    def post(self, request: Request, club_id: UUID, body: NewSeason) -> Response:
        """Evenings keep their local time when the clocks change. A time that happens twice means
        the first, and one that is skipped is put off by the length of the gap."""
        season_id = organising.create(
            club_id=club_id,
            player=caller(request),
            chosen=body.chosen(),
            events=body.events,
            amend=body.tournament.applied_to,
            idempotency_key=idempotency_key_of(request, body),
        )
        response = _show(request, season_id, 201)
        response["Location"] = f"/api/v1/seasons/{season_id}"
        return response


class OneSeason(SeasonEndpoint):
    @Operation("getSeason", "One season, with its evenings", SeasonView, READ, public=True)
    def get(self, request: Request, season_id: UUID) -> Response:
        """To enter an evening, join its tournament. A member needs no code."""
        season_sweep.catch_up(seasons.visible(season_id, viewer(request)))
        return _show(request, season_id)

    @Operation(
        "editSeason",
        "Change a season, and the evenings that are still to come",
        SeasonView,
        PLAY,
        example={"best": 5},
        errors=ERRORS,
        admit=_organiser,
    )
    def patch(self, request: Request, season_id: UUID, body: SeasonChanges) -> Response:
        amend = body.tournament.applied_to if "tournament" in body.given() else None
        return _change(
            request,
            season_id,
            None,
            lambda season: organising.edit(season, body.chosen(), body.events, amend),
        )


class SeasonStream(SeasonEndpoint):
    authentication_classes = (StreamAuthentication,)

    @Operation("streamSeason", "A season as server-sent events", waiting.Feed, READ, public=True)
    def get(self, request: Request, season_id: UUID, query: TicketQuery) -> HttpResponse:
        """The event `season` is your view of it, on connecting and then within a few seconds of any
        change to it or to its table. Read the standings again after each."""
        credential = request.auth if isinstance(request.auth, Credential) else None
        feed = SeasonFeed(season_id, credential, base_url(request))
        return waiting.stream(request, feed, season_topic(season_id))


class EndSeason(SeasonEndpoint):
    @Operation(
        "endSeason",
        "End a season for good, calling off the evenings that are to come",
        SeasonView,
        PLAY,
        errors=("forbidden",),
        keyed=True,
        admit=_organiser,
    )
    def post(self, request: Request, season_id: UUID, body: Nothing) -> Response:
        """An evening that has started is played out, and counts."""
        return _change(request, season_id, body, organising.end)


class ResumeSeason(SeasonEndpoint):
    @Operation(
        "resumeSeason",
        "Have a paused season make events again",
        SeasonView,
        PLAY,
        errors=("forbidden", "tournament_not_open"),
        keyed=True,
        admit=_organiser,
    )
    def post(self, request: Request, season_id: UUID, body: Nothing) -> Response:
        return _change(request, season_id, body, organising.resume)


class Evenings(SeasonEndpoint):
    @Operation(
        "addSeasonEvent",
        "Add an extra evening, with the season's settings",
        SeasonView,
        PLAY,
        example={"starts_at": "2027-03-20T15:00"},
        errors=ERRORS,
        keyed=True,
        admit=_organiser,
    )
    def post(self, request: Request, season_id: UUID, body: EveningTime) -> Response:
        """For one with settings of its own, give `season` to POST /tournaments."""
        return _change(
            request, season_id, body, lambda season: season_evenings.add(season, body.starts_at)
        )


class OneEvening(SeasonEndpoint):
    @Operation(
        "moveSeasonEvent",
        "Move an evening, or put one that was called off back on",
        SeasonView,
        PLAY,
        example={"starts_at": "2027-03-12T19:30"},
        errors=ERRORS,
        admit=_organiser,
    )
    def patch(self, request: Request, season_id: UUID, number: int, body: EveningTime) -> Response:
        return _change(
            request,
            season_id,
            None,
            lambda season: season_evenings.move(season, number, body.starts_at),
        )

    @Operation(
        "cancelSeasonEvent",
        "Call off an evening that has yet to start",
        SeasonView,
        PLAY,
        errors=("forbidden", "tournament_not_open"),
    )
    def delete(self, request: Request, season_id: UUID, number: int) -> Response:
        return _change(
            request, season_id, None, lambda season: season_evenings.call_off(season, number)
        )
