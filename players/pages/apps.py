"""The page on which a player revokes apps, and a developer registers them."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from liarsdice_server.http.endpoints import IdConverter
from liarsdice_server.problems import Problem
from players import app_cards
from players.api.apps import NewApp, register
from players.pages.session import CookiePage
from players.services import apps, service_apps


class Apps(CookiePage):
    template = "players/apps.html"

    def show(self, *, status: int = 200, **context: Any) -> HttpResponse:
        if player := self.player_or_guest:
            context["authorized"] = [
                *map(app_cards.authorized_app, app_cards.authorized_by(player))
            ]
            context["registered"] = [*map(app_cards.app_card, app_cards.registered_by(player))]
        return super().show(status=status, **context)

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show() if self.player_or_guest else self.to_sign_in()

    def post(self, request: HttpRequest) -> HttpResponse:
        if (player := self.player_or_guest) is None:
            return self.to_sign_in()
        if revoked := request.POST.get("revoke"):
            apps.withdraw_consent(player=player, app_id=IdConverter().to_python(revoked))
        elif self.guest:
            return self.to_sign_in()
        elif deleted := request.POST.get("delete"):
            apps.remove(player=player, app_id=IdConverter().to_python(deleted))
        elif rotated := request.POST.get("rotate"):
            app_id = IdConverter().to_python(rotated)
            app, secret = service_apps.rotate_secret(player=player, app_id=app_id)
            return self.show(fresh={**app_cards.app_card(app), "client_secret": secret})
        else:
            try:
                made = register(player, self.form(NewApp, "name", "redirect_uris", "service"))
            except Problem as problem:
                return self.show_faults(problem)
            if made["service"]:
                return self.show(fresh=made)
        return HttpResponseRedirect("/account/apps")
