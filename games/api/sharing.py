"""Where invite links lead."""

from typing import Annotated, TypedDict

from rest_framework.request import Request
from rest_framework.response import Response

from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.scopes import READ
from liarsdice_server.network import own_address


class ShareOrigin(TypedDict):
    origin: Annotated[str | None, "Null if the address that you used will do for others too."]


class Sharing(Endpoint):
    tag = "Tables"

    @Operation("getShareOrigin", "How to start a link for others", ShareOrigin, READ, public=True)
    def get(self, request: Request) -> Response:
        return Response(ShareOrigin(origin=own_address.for_others(request)))
