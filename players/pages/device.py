"""The page on which a player signs a device in, by the code that it shows."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from liarsdice_server.http.addresses import client_address
from liarsdice_server.problems import Problem
from players.pages.consent import powers_of
from players.pages.session import CookiePage
from players.services import devices


class Device(CookiePage):
    template = "players/device.html"

    def get(self, request: HttpRequest) -> HttpResponse:
        if (player := self.player_or_guest) is None:
            return self.to_sign_in()
        typed = request.GET.get("user_code", "").strip()
        if not typed:
            return self.show(answered=request.GET.get("answered"))
        try:
            ask = devices.find(player=player, typed=typed, address=client_address(request))
            if request.method == "POST":
                allow = bool(request.POST.get("allow"))
                devices.answer(player=player, ask=ask, allow=allow)
                return HttpResponseRedirect(f"{devices.PAGE}?answered={'yes' if allow else 'no'}")
        except Problem as problem:
            return self.show_faults(problem, code=typed)
        return self.show(app=ask.app, code=ask.user_code, powers=powers_of(ask.scopes))

    # The form carries only the decision, so what is granted is what the page's URL showed.
    post = get
