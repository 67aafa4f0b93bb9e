"""Serves the page that holds the browser table."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " form-action 'none'; base-uri 'none'; frame-ancestors 'none';"
    " require-trusted-types-for 'script'"
)


@require_safe
def table(request: HttpRequest) -> HttpResponse:
    response = render(request, "games/web/index.html", {"guests": settings.GUESTS})
    response["Content-Security-Policy"] = POLICY
    response["Cache-Control"] = "no-cache"
    return response
