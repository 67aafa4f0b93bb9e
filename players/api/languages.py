"""The languages that this server speaks."""

from typing import Annotated, TypedDict

from pydantic import AfterValidator, Field
from rest_framework.request import Request
from rest_framework.response import Response

from languages import catalogue
from languages.choosing import nearest
from languages.formats import listed
from languages.messages import because
from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.field_types import Text
from liarsdice_server.http.paging import Page
from liarsdice_server.http.scopes import READ
from players import names


def _on_offer(tag: str) -> str:
    if code := nearest(names.tidy(tag)):
        return code
    raise ValueError(
        because(
            "unknown_language",
            "This server does not have that language. Choose {choices}.",
            choices=listed(catalogue.codes(), "or"),
        )
    )


LanguageCode = Annotated[Text, Field(max_length=100), AfterValidator(_on_offer)]


class Language(TypedDict):
    code: Annotated[str, "A BCP 47 tag, for `Accept-Language` and an account's `language`."]
    name: Annotated[str, "What its speakers call it."]


def on_offer() -> list[Language]:
    return [Language(code=code, name=catalogue.own_name(code)) for code in catalogue.codes()]


class Languages(Endpoint):
    tag = "Account"

    @Operation("listLanguages", "The languages of this server", Page[Language], READ, public=True)
    def get(self, request: Request) -> Response:
        return Response({"results": on_offer(), "next": None})
