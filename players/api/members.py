"""A service app's own players."""

from datetime import datetime
from typing import Annotated, TypedDict

from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import TextOrBlank
from liarsdice_server.http.inputs import KEEPS_NULL, Input
from liarsdice_server.http.paging import Page, PageQuery, page
from liarsdice_server.http.scopes import APP
from players import external_ids
from players.api.fields import InvitationOrBlank
from players.api.languages import LanguageCode
from players.authentication import calling_app
from players.models import Player
from players.selectors import PlayerCard, card
from players.services import languages, members


class NewMember(Input):
    invitation: InvitationOrBlank = ""
    username: TextOrBlank = Field(
        "",
        max_length=500,
        description="A wish, used only for a new player. One that is taken or unfit is adapted.",
    )
    language: Annotated[LanguageCode | None, KEEPS_NULL] = Field(
        None, description="Set for a new player or an old one. Null clears it."
    )


class Member(TypedDict):
    """A player that your app made."""

    player: PlayerCard
    external_id: Annotated[str, "Your own id for them. Nobody else is shown it."]
    language: str | None
    suspended: bool
    created_at: datetime


def member_card(player: Player) -> Member:
    return Member(
        player=card(player),
        external_id=player.external_id,
        language=player.language,
        suspended=not player.is_active,
        created_at=player.created_at,
    )


def id_in_path(request: Request, external_id: str) -> str:
    """A route sheds its trailing slashes, but one that was sent as %2F is part of the id."""
    sent = request.META.get("RAW_PATH", b"").rstrip(b"/").upper().replace(b"%2F", b"/")
    return external_ids.checked(external_id + "/" * (len(sent) - len(sent.rstrip(b"/"))))


def member_in_path(request: Request, external_id: str) -> Player:
    return members.find(app_id=calling_app(request), external_id=id_in_path(request, external_id))


class Members(Endpoint):
    tag = "Service apps"

    @Operation("listAppPlayers", "Your app's players", Page[Member], APP)
    def get(self, request: Request, query: PageQuery) -> Response:
        # By an order that keeps external ids out of the cursor, and so out of logs.
        rows = members.of_app(calling_app(request)).order_by("created_at", "id")
        return Response(page(request, query, rows, member_card))


class OneMember(Endpoint):
    tag = "Service apps"

    @Operation(
        "putAppPlayer",
        "Make a player, unless your app has one with this id",
        Member,
        APP,
        status=201,
        other_status=(200, "It was there already, and keeps its name."),
        example={"username": "Ann"},
        errors=("forbidden", "quota_reached", "username_taken"),
    )
    def put(self, request: Request, external_id: str, body: NewMember) -> Response:
        """The id is any text of up to 255 characters, percent-encoded. Letter case counts."""
        member, new = members.ensure(
            app_id=calling_app(request),
            external_id=id_in_path(request, external_id),
            username=body.username,
            invitation=body.invitation,
        )
        if "language" in body.model_fields_set:
            languages.choose(player=member, language=body.language)
        return Response(member_card(member), 201 if new else 200)

    @Operation("getAppPlayer", "One of your app's players", Member, APP)
    def get(self, request: Request, external_id: str) -> Response:
        return Response(member_card(member_in_path(request, external_id)))
