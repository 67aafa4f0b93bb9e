"""What every account page shares: its headers, and a refusal shown as a page."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views import View

from liarsdice_server import limits
from liarsdice_server.http.addresses import client_address
from liarsdice_server.problems import Problem
from players.contact import whom_to_ask

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " form-action 'self'; base-uri 'none'; frame-ancestors 'none';"
    " require-trusted-types-for 'script'"
)


class Page(View):
    # Extends players/page.html.
    template: str

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            limits.spend(("address", client_address(request)))
            response = super().dispatch(request, *args, **kwargs)
        except Problem as problem:
            response = self.show(status=problem.status, refusal=problem.detail)
            if problem.retry_after is not None:
                response["Retry-After"] = str(problem.retry_after)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        # An app that signs in through a pop-up needs its link to that window to survive.
        response["Cross-Origin-Opener-Policy"] = "unsafe-none"
        response["Referrer-Policy"] = "same-origin"
        response["Cache-Control"] = "no-store"
        return response

    def show(self, *, status: int = 200, **context: Any) -> HttpResponse:
        context |= {"sends_mail": settings.SENDS_MAIL, "whom_to_ask": whom_to_ask()}
        return render(self.request, self.template, context, status=status)
