"""The API's own reference: the OpenAPI document and the page that shows it."""

from functools import cache
from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from rest_framework.request import Request

from languages.catalogue import ENGLISH
from languages.current import speaking
from liarsdice_server.http.endpoints import Endpoint

POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"


@cache
def document() -> bytes:
    # Imported here, since it takes megabytes that most processes never need.
    from drf_spectacular.generators import SchemaGenerator

    with speaking(ENGLISH):
        schema: dict[str, Any] = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return orjson.dumps(schema, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


class OpenApiDocument(Endpoint):
    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(document(), "application/json", headers={"Content-Language": ENGLISH})


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    response = render(request, "liarsdice_server/docs.html")
    response["Content-Security-Policy"] = POLICY
    return response
