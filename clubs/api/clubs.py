"""Making, finding, changing, reporting and closing clubs."""

from functools import partial
from typing import Any
from uuid import UUID

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api import club_requests
from clubs.api.club_requests import ClubEndpoint
from clubs.models import Club
from clubs.models.club import MAX_DESCRIPTION_LENGTH, MAX_NAME_LENGTH
from clubs.selectors import access, views
from clubs.selectors.shapes import ClubSummary, ClubView
from clubs.services import moderation, running
from games.api.retries import idempotency_key_of
from games.api.setup import AskedRules, ClockChoices, RuleChoices, TableVisibility
from games.api.talk import NewReport
from games.engine.rules import CLASSIC, Rules, as_data
from liarsdice_server.http.endpoints import Operation
from liarsdice_server.http.field_types import Line, LineOrBlank, Text, TextOrBlank
from liarsdice_server.http.inputs import Input, Nothing
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import PLAY, READ
from players.authentication import caller, viewer
from players.models import Player
from tournaments.api.choices import Description


class _ClubSettings(Input):
    description: Description = Field(
        "", max_length=MAX_DESCRIPTION_LENGTH, description="Plain text, which may have lines."
    )
    visibility: TableVisibility | None = Field(
        None, description="`private` by default. A public club is listed, and needs no code."
    )
    approval: bool | None = Field(
        None, description="Whether an organiser lets in those not invited. False by default."
    )
    rules: AskedRules = RuleChoices()
    clock: ClockChoices = ClockChoices()

    def settings(self, rules: Rules, clock: dict[str, Any]) -> dict[str, Any]:
        """Return what was given, with the rules and clock laid over these."""
        laid = {"rules": as_data(self.rules.over(rules)), "clock": clock | self.clock.given()}
        return self.given() | laid


class NewClub(_ClubSettings):
    name: Line = Field(max_length=MAX_NAME_LENGTH)


class ClubChanges(_ClubSettings):
    """What is left out stays as it is. A preset replaces the rules, and options amend them."""

    name: Line | None = Field(None, max_length=MAX_NAME_LENGTH)


class NewClubReport(NewReport):
    invite_code: TextOrBlank = Field("", max_length=100, description="If you have only its link.")


class ClubsQuery(PageQuery):
    search: LineOrBlank = Field("", max_length=100, description="Words of its name or description.")


class ClubQuery(Input):
    invite_code: Text = Field("", max_length=100, description="Opens a private club to read.")


class Clubs(ClubEndpoint):
    @Operation("listClubs", "Public clubs, newest first", Page[ClubSummary], READ, public=True)
    def get(self, request: Request, query: ClubsQuery) -> Response:
        show = partial(views.summary, viewer=viewer(request))
        return Response(page(request, query, views.public(viewer(request), query.search), show))

    @Operation(
        "createClub",
        "Make a club, as its owner",
        ClubView,
        PLAY,
        status=201,
        example={"name": "Thursday dice", "clock": {"turn_seconds": 30}},
        errors=("quota_reached", "not_found"),
        keyed=True,
    )
    def post(self, request: Request, body: NewClub) -> Response:
        club = running.create(
            player=caller(request),
            settings=body.settings(CLASSIC, {}),
            idempotency_key=idempotency_key_of(request, body),
        )
        response = club_requests.show(request, club, 201)
        response["Location"] = f"{request.path}/{club.id}"
        return response


class MyClubs(ClubEndpoint):
    @Operation(
        "listMyClubs",
        "Clubs that you are in, are invited to or have asked to join",
        Page[ClubSummary],
        READ,
    )
    def get(self, request: Request, query: PageQuery) -> Response:
        show = partial(views.summary, viewer=caller(request))
        return Response(page(request, query, views.of_player(caller(request)), show))


class OneClub(ClubEndpoint):
    @Operation("getClub", "One club", ClubView, READ, public=True)
    def get(self, request: Request, club_id: UUID, query: ClubQuery) -> Response:
        club = access.visible(club_id, viewer(request), query.invite_code)
        return club_requests.show(request, club)

    @Operation(
        "updateClub",
        "Change its settings, as an organiser",
        ClubView,
        PLAY,
        example={"approval": True},
        errors=("forbidden",),
        admit=club_requests.organiser,
    )
    def patch(self, request: Request, club_id: UUID, body: ClubChanges) -> Response:
        """Tables and tournaments that exist keep their rules and clock."""

        def edit(club: Club, player: Player) -> None:
            access.require_organiser(club, player)
            running.save(club, body.settings(Rules(**club.rules), club.clock))

        return club_requests.change(request, club_id, edit)

    @Operation(
        "closeClub", "Close it for good, as an owner", None, PLAY, status=204, errors=("forbidden",)
    )
    def delete(self, request: Request, club_id: UUID) -> Response:
        """Its seasons end, and its tournaments and waiting tables are cancelled."""
        running.change(club_id, partial(running.close_as_owner, player=caller(request)))
        return Response(status=204)


class ClubCode(ClubEndpoint):
    @Operation(
        "replaceClubCode",
        "Replace its invite code, as an organiser",
        ClubView,
        PLAY,
        errors=("forbidden",),
        keyed=True,
        admit=club_requests.organiser,
    )
    def post(self, request: Request, club_id: UUID, body: Nothing) -> Response:
        """The old link stops working at once."""
        return club_requests.change(request, club_id, running.replace_code, body)


class ReportClub(ClubEndpoint):
    @Operation(
        "reportClub",
        "Report its name or description, or a season's name, to the operator",
        None,
        PLAY,
        status=204,
        example={"reason": "Abusive"},
        keyed=True,
    )
    def post(self, request: Request, club_id: UUID, body: NewClubReport) -> Response:
        report = partial(moderation.report, player=caller(request), **body.given())
        running.change(club_id, report, idempotency_key_of(request, body))
        return Response(status=204)
