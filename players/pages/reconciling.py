"""Brings the token that a page's script holds and the one in the cookie into agreement."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.decorators import method_decorator
from django.views import View
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from pydantic import Field

from languages.messages import because
from liarsdice_server import limits
from liarsdice_server.http import errors
from liarsdice_server.http.addresses import client_address
from liarsdice_server.http.field_types import Text
from liarsdice_server.http.inputs import Input
from liarsdice_server.http.language import asked_for
from liarsdice_server.http.parsing import read_body
from liarsdice_server.problems import Problem
from players import selectors
from players.pages import cookies
from players.pages.cookies import SignIn
from players.services import languages


class Stored(Input):
    token: Text = Field("", max_length=200, description="What the script holds.")
    leaving: Text = Field("", max_length=200, description="A token, or its id, to sign out of.")


# A CSRF token would need a cookie of its own, which a tab left open for weeks may have lost.
@method_decorator([csrf_exempt, never_cache], name="dispatch")
class Reconcile(View):
    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            limits.spend(("address", client_address(request)))
            _require_own_script(request)
            stored = Stored.parse(read_body(request))
        except Problem as problem:
            return errors.answer(problem)
        if stored.leaving:
            _leave(request, stored.leaving)
        offered, held = cookies.find(stored.token), cookies.held(request)
        kept = _choose(offered, cookies.current(request))
        for other in (offered, held):
            if other and other != kept:
                other.revoke()
                if request.user == other.player and not (kept and kept.player == other.player):
                    request.session.flush()
        if kept is None:
            response = JsonResponse({"session": None})
            cookies.drop(request, response)
            return response
        languages.note_sign_in(player=kept.player, asked_for=asked_for(request))
        session = {"id": kept.token.id, "token": kept.secret, "player": selectors.card(kept.player)}
        response = JsonResponse({"session": session})
        cookies.keep(response, kept)
        return response


def _require_own_script(request: HttpRequest) -> None:
    """Refuse all but our own scripts. A form cannot set the header, and this route has no CORS."""
    origin = request.headers.get("Origin")
    own = (None, f"http://{request.get_host()}", f"https://{request.get_host()}")
    if (
        "X-Requested-With" not in request.headers
        or request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
        or origin not in (*own, *settings.CSRF_TRUSTED_ORIGINS)
    ):
        raise Problem(
            "forbidden",
            because("own_pages_only", "Only this server's own pages may call this. See /docs."),
        )


def _leave(request: HttpRequest, leaving: str) -> None:
    """End the named sign-in and no other, since the player may have signed in again meanwhile."""
    held = cookies.held(request)
    ended = held if held and str(held.token.id) == leaving else cookies.find(leaving)
    if ended:
        ended.revoke()
    if request.session.get(cookies.SESSION_TOKEN) is None or cookies.current(request) is None:
        request.session.flush()


def _choose(*sign_ins: SignIn | None) -> SignIn | None:
    """Return the newest sign-in, but prefer a guest's, who would otherwise lose their account."""
    live = sorted(filter(None, sign_ins), key=lambda each: each.token.created_at)
    return next((each for each in live if each.is_guest), live[-1] if live else None)
