"""The parts of a service app's player that reach into its games."""

from rest_framework.request import Request
from rest_framework.response import Response

from games.api.profiles import export_of
from games.selectors.personal_data import PersonalData
from games.services import app_members
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.paging import PageQuery
from liarsdice_server.http.scopes import APP
from players.api import members
from players.services import accounts


class OneMember(members.OneMember):
    # The players app cannot import games, so this method is added here.
    @Operation(
        "deleteAppPlayer", "Resign a player's live games, and erase them", None, APP, status=204
    )
    def delete(self, request: Request, external_id: str) -> Response:
        """The id is then free for a new player. A suspended player cannot be deleted."""
        app_members.erase(members.member_in_path(request, external_id))
        return Response(status=204)


class MemberData(Endpoint):
    tag = "Service apps"

    @Operation("exportAppPlayer", "All of one player's data", PersonalData, APP)
    def get(self, request: Request, external_id: str, query: PageQuery) -> Response:
        member = members.member_in_path(request, external_id)
        accounts.require_not_suspended(member)
        return export_of(request, query, member)
