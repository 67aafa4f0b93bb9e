"""The pages that links in mail open. A GET changes nothing, since mail scanners follow links."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import method_decorator
from django.views.decorators.csrf import csrf_exempt

from languages.messages import t
from liarsdice_server.http.addresses import client_address
from liarsdice_server.http.inputs import Input
from liarsdice_server.problems import Problem
from players import app_cards, links
from players.api.fields import NewPassword
from players.models import Player
from players.pages.base import Page
from players.pages.session import next_path
from players.services import email, resets


# No cookie counts here, so there is nothing to forge; and a one-click POST cannot carry a token.
@method_decorator(csrf_exempt, name="dispatch")
class CookielessPage(Page):
    pass


class LinkPage(CookielessPage):
    link: links.Link

    @property
    def token(self) -> str:
        return self.request.GET.get("token", "")

    def reader(self) -> Player | None:
        try:
            return self.link.holder(self.token)
        except Problem:
            return None

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show(player=self.link.holder(self.token))


class Confirm(LinkPage):
    template, link = "players/confirm.html", links.CONFIRM

    def post(self, request: HttpRequest) -> HttpResponse:
        return self.show(player=email.confirm(token=self.token), done=True)


class Unsubscribe(LinkPage):
    template, link = "players/unsubscribe.html", links.UNSUBSCRIBE

    def post(self, request: HttpRequest) -> HttpResponse:
        return self.show(player=email.unsubscribe(token=self.token), done=True)


class PasswordForm(Input):
    password: NewPassword


class ChoosePassword(LinkPage):
    template, link = "players/password.html", links.RESET

    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            password = PasswordForm.parse({"password": request.POST.get("password", "")}).password
        except Problem as refusal:
            error = " ".join(refusal.body()["errors"]["password"])
            return self.show(status=400, player=self.link.holder(self.token), error=error)
        try:
            ended = app_cards.names_with_access(self.link.holder(self.token))
            owner = resets.complete(token=self.token, password=password)
            return self.show(player=owner, done=True, ended=ended)
        except Problem:
            address = client_address(request)
            if player := resets.completed_with(
                token=self.token, password=password, address=address
            ):
                return self.show(player=player, done=True)
            raise


class AskForReset(CookielessPage):
    template = "players/reset.html"

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show(next=next_path(request))

    def post(self, request: HttpRequest) -> HttpResponse:
        if not settings.SENDS_MAIL:
            return self.get(request)
        account = request.POST.get("account", "").strip()
        if not account or not account.isprintable():
            return self.show(status=400, error=t("Type your username or your email address."))
        resets.request(name_or_email=account, address=client_address(request))
        return self.show(done=True, next=next_path(request))
