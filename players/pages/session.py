"""Signing in and out with a cookie, which counts on these pages and never in the API."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import auth
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme

from liarsdice_server.http.addresses import client_address
from liarsdice_server.http.fields import Strict, validated
from liarsdice_server.problems import Problem
from players.api.accounts import Registration
from players.api.tokens import SignIn as Credentials
from players.models import Player
from players.pages.base import Page
from players.services import accounts

HOME = "/account/apps"
# What a browser will be sent to must fit in a Location header.
MAX_NEXT_LENGTH = 2000


class CookiePage(Page):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)
        # An app that signs in through a pop-up needs its link to that window to survive.
        response["Cross-Origin-Opener-Policy"] = "unsafe-none"
        return response

    @property
    def player(self) -> Player | None:
        return self.request.user if isinstance(self.request.user, Player) else None

    def to_sign_in(self) -> HttpResponse:
        back = urlencode({"next": self.request.get_full_path()})
        return HttpResponseRedirect(f"/account/sign-in?{back}")

    def form(self, serializer: type[Strict], *names: str) -> dict[str, Any]:
        return validated(serializer(), {name: self.request.POST.get(name, "") for name in names})

    def show_faults(self, problem: Problem, **context: Any) -> HttpResponse:
        """The form again, with what was typed and what is wrong with it."""
        errors = problem.extra.get("errors") or {"form": [problem.detail]}
        response = self.show(
            status=problem.status, errors=errors, typed=self.request.POST, **context
        )
        if problem.retry_after is not None:
            response["Retry-After"] = str(problem.retry_after)
        return response


class Doorway(CookiePage):
    """A page that leads on to `?next=`, which must be on this server."""

    @property
    def next(self) -> str:
        path = self.request.GET.get("next", "")
        plain = path.startswith("/") and path.isprintable() and len(path) <= MAX_NEXT_LENGTH
        return path if plain and url_has_allowed_host_and_scheme(path, None) else HOME

    def show(self, *, status: int = 200, **context: Any) -> HttpResponse:
        return super().show(status=status, next=self.next, **context)

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show()


class SignIn(Doorway):
    template = "players/sign_in.html"

    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            fields = self.form(Credentials, "username", "password")
            player = accounts.sign_in(
                username=fields["username"],
                password=fields["password"],
                address=client_address(request),
            )
        except Problem as problem:
            return self.show_faults(problem)
        auth.login(request, player)
        return HttpResponseRedirect(self.next)


class Register(Doorway):
    template = "players/register.html"

    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            fields = self.form(Registration, "username", "password", "email")
            player = accounts.register(**fields, address=client_address(request))
        except Problem as problem:
            return self.show_faults(problem)
        auth.login(request, player)
        return HttpResponseRedirect(self.next)


class SignOut(Doorway):
    template = "players/sign_out.html"

    def post(self, request: HttpRequest) -> HttpResponse:
        auth.logout(request)
        return HttpResponseRedirect(self.next)
