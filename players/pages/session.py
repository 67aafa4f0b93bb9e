"""The pages that sign a browser in and out, and the base of those that need to know who it is."""

from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.utils.crypto import salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme

from languages.messages import because
from liarsdice_server.http.addresses import client_address
from liarsdice_server.http.inputs import Input
from liarsdice_server.problems import Problem
from players import names
from players.api.accounts import PasswordChange, Registration
from players.api.tokens import SignIn as Credentials
from players.models import Player
from players.pages import cookies
from players.pages.base import Page
from players.services import accounts, admission

Form = TypeVar("Form", bound=Input)

HOME = "/"
# What a browser will be sent to must fit in a Location header.
MAX_NEXT_LENGTH = 2000


def next_path(request: HttpRequest) -> str:
    path = request.GET.get("next", "")
    plain = path.startswith("/") and path.isprintable() and len(path) <= MAX_NEXT_LENGTH
    return path if plain and url_has_allowed_host_and_scheme(path, None) else HOME


class CookiePage(Page):
    @cached_property
    def sign_in(self) -> cookies.SignIn | None:
        return cookies.current(self.request)

    @property
    def player(self) -> Player | None:
        """Return the signed-in player, unless they are suspended or a guest."""
        found = self.sign_in
        return found.player if found and found.player.is_active and not found.is_guest else None

    @property
    def guest(self) -> Player | None:
        return self.sign_in.player if self.sign_in and self.sign_in.is_guest else None

    @property
    def player_or_guest(self) -> Player | None:
        found = self.sign_in
        return found.player if found and found.player.is_active else None

    def reader(self) -> Player | None:
        return self.player_or_guest

    def show(self, *, status: int = 200, **context: Any) -> HttpResponse:
        # The page's script reloads the page when this cookie changes.
        mark = self.request.COOKIES.get(cookies.MARK, "")
        context |= {
            "player": self.player,
            "guest": self.guest,
            "reader": self.reader(),
            "mark": mark,
        }
        return super().show(status=status, **context)

    def to_sign_in(self) -> HttpResponse:
        back = urlencode({"next": self.request.get_full_path()})
        return HttpResponseRedirect(f"/account/sign-in?{back}")

    def form(self, model: type[Form], *names: str) -> Form:
        return model.parse({name: self.request.POST.get(name, "") for name in names})

    def show_faults(self, problem: Problem, **context: Any) -> HttpResponse:
        """Show the form again, with what was typed and what is wrong with it."""
        errors = problem.body().get("errors") or {"form": [problem.detail]}
        response = self.show(
            status=problem.status, errors=errors, typed=self.request.POST, **context
        )
        if problem.retry_after is not None:
            response["Retry-After"] = str(problem.retry_after)
        return response


class OnwardPage(CookiePage):
    """A page that leads on to `?next=`, which must be on this server."""

    @property
    def next(self) -> str:
        return next_path(self.request)

    def show(self, *, status: int = 200, **context: Any) -> HttpResponse:
        code = admission.code_in(self.invitation)
        return super().show(status=status, next=self.next, invitation=code, **context)

    @property
    def invitation(self) -> str:
        return self.request.GET.get("invitation", "").strip()

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show()

    def require_guest_warned(self) -> None:
        if self.guest and self.request.POST.get("leave_guest") != str(self.guest.id):
            raise Problem(
                "forbidden",
                because(
                    "guest_would_be_lost", "Tick the box to give up the guest account, or keep it."
                ),
            )


class JoiningPage(OnwardPage):
    """A form that makes an account. If it would be refused, the page says why in its place."""

    def show(self, *, status: int = 200, **context: Any) -> HttpResponse:
        problem = admission.refusal(self.invitation)
        return super().show(status=status, barred=problem and problem.detail, **context)


class EntryPage(OnwardPage):
    """A form that ends in a sign-in."""

    def identify(self) -> Player:
        raise NotImplementedError

    def show(self, *, status: int = 200, **context: Any) -> HttpResponse:
        return super().show(status=status, onward=self.next, **context)

    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            self.require_guest_warned()
            player = self.identify()
        except Problem as problem:
            return self.show_faults(problem)
        response = HttpResponseRedirect(self.next)
        cookies.begin(request, response, player)
        return response

    def check_password(self, fields: Credentials | Registration) -> Player:
        return accounts.sign_in(
            username=fields.username,
            password=fields.password,
            address=client_address(self.request),
        )


class SignIn(EntryPage):
    template = "players/sign_in.html"

    def identify(self) -> Player:
        return self.check_password(self.form(Credentials, "username", "password"))


class Register(JoiningPage, EntryPage):
    template = "players/register.html"

    def identify(self) -> Player:
        fields = self.form(Registration, "username", "password", "email")
        player_id, address = self._id_for(fields.username), client_address(self.request)
        try:
            return accounts.register(
                username=fields.username,
                password=fields.password,
                email=fields.email,
                invitation=self.invitation,
                address=address,
                player_id=player_id,
            )
        except Problem:
            if Player.objects.filter(id=player_id, name_key__isnull=False).exists():
                return self.check_password(fields)
            raise

    def _id_for(self, username: str) -> UUID:
        """Derive an id from the browser and the name, so that a second tap finds its account."""
        get_token(self.request)
        browser = self.request.META["CSRF_COOKIE"]
        digest = salted_hmac("register", f"{browser} {names.key_of(username)}", algorithm="sha256")
        return UUID(bytes=digest.digest()[:16], version=4)


class KeepGuest(JoiningPage):
    """A guest sets a password, and goes on to the page that needed one."""

    template = "players/keep.html"

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show() if self.guest else HttpResponseRedirect(self.next)

    def post(self, request: HttpRequest) -> HttpResponse:
        # A second tap finds that the guest is one no longer, and goes on too.
        if self.sign_in and (guest := self.guest):
            try:
                accounts.require_not_suspended(guest)
                fields = self.form(PasswordChange, "username", "password")
                accounts.set_name_and_password(
                    player=guest,
                    username=fields.username,
                    password=fields.password,
                    keep_token=self.sign_in.token.id,
                    invitation=self.invitation,
                )
            except Problem as problem:
                return self.show_faults(problem)
        return HttpResponseRedirect(self.next)


class SignOut(OnwardPage):
    template = "players/sign_out.html"

    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            self.require_guest_warned()
        except Problem as problem:
            return self.show_faults(problem)
        response = HttpResponseRedirect(self.next)
        cookies.end(request, response)
        return response
