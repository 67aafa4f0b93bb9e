"""The language switch at the foot of each account page."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.decorators import method_decorator
from django.views.decorators.csrf import csrf_exempt

from languages.choosing import nearest
from liarsdice_server.http.language import COOKIE
from players.pages import cookies
from players.pages.session import CookiePage, next_path
from players.services import languages


# The pages that mail opens have no CSRF cookie, and another site's POST carries no sign-in.
@method_decorator(csrf_exempt, name="dispatch")
class Switch(CookiePage):
    template = "players/page.html"

    def post(self, request: HttpRequest) -> HttpResponse:
        response = HttpResponseRedirect(next_path(request))
        ours = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
        if ours and (code := nearest(request.POST.get("language", ""))):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(COOKIE, code, cookies.LASTS, secure=secure, samesite="Lax")
            if player := self.player_or_guest:
                languages.choose(player=player, language=code)
        return response
