"""What every account page shares: its headers, and a refusal shown as a page."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views import View

from languages import current
from liarsdice_server import limits
from liarsdice_server.http.addresses import client_address
from liarsdice_server.http.language import COOKIE, asked_for
from liarsdice_server.models import Site
from liarsdice_server.problems import Problem
from players.api.languages import on_offer
from players.contact import whom_to_ask
from players.models import Player

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " form-action 'self'; base-uri 'none'; frame-ancestors 'none';"
    " require-trusted-types-for 'script'"
)


class Page(View):
    # Extends players/page.html.
    template: str

    def reader(self) -> Player | None:
        """Return the player whom the page is for, if that is known."""
        return None

    def _choose_language(self) -> None:
        """A choice made in this browser comes first, then the account's, then the browser's own."""
        if COOKIE not in self.request.COOKIES and (reader := self.reader()):
            current.switch_to(reader.language or asked_for(self.request) or reader.notice_language)

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            limits.spend(("address", client_address(request)))
            self._choose_language()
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
        site = Site.current()
        context |= {
            "site": site,
            "registration": settings.REGISTRATION,
            "sends_mail": settings.SENDS_MAIL,
            "whom_to_ask": whom_to_ask(site),
            "languages": on_offer(),
        }
        return render(self.request, self.template, context, status=status)
