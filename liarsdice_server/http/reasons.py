"""The list from which a client words refusals in a language that the server lacks."""

from rest_framework.request import Request
from rest_framework.response import Response

from languages.catalogue import ENGLISH
from languages.reasons import ReasonEntry, every_reason
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.paging import Page
from liarsdice_server.http.scopes import READ


class Reasons(Endpoint):
    tag = "Account"

    @Operation(
        "listReasons",
        "Every reason, with its English sentence",
        Page[ReasonEntry],
        READ,
        public=True,
    )
    def get(self, request: Request) -> Response:
        """All of them come in one page."""
        return Response(
            {"results": every_reason(), "next": None}, headers={"Content-Language": ENGLISH}
        )
