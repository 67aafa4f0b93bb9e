"""The page on which a player lets an app act for them."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from oauthlib.common import add_params_to_uri
from oauthlib.oauth2.rfc6749.errors import FatalClientError, OAuth2Error

from languages.messages import because, t
from liarsdice_server.http.addresses import base_url
from liarsdice_server.http.scopes import POWERS, READ, SCOPES
from liarsdice_server.problems import Problem
from players import redirects
from players.models import Player
from players.pages.base import POLICY
from players.pages.session import MAX_NEXT_LENGTH, CookiePage
from players.services import oauth

PARAMETERS = (
    "client_id",
    "redirect_uri",
    "response_type",
    "scope",
    "state",
    "code_challenge",
    "code_challenge_method",
)
# Browsers hold every redirect after a form to form-action, the app's own onward ones too.
CONSENT_POLICY = POLICY.replace(" form-action 'self';", "")
# For the refusals that the library leaves unexplained.
ADVICE = {
    "invalid_scope": f"The scopes are {', '.join(SCOPES)}.",
    "unsupported_response_type": "Send response_type=code.",
    "unauthorized_client": "Send response_type=code.",
}


def powers_of(scopes: list[str]) -> list[str]:
    return [str(about) for scope, about in POWERS.items() if scope in (READ, *scopes)]


class Consent(CookiePage):
    template = "players/consent.html"

    def get(self, request: HttpRequest) -> HttpResponse:
        try:
            ask = oauth.read_consent_request(self._given())
            if self.player is None:
                return self.to_sign_in()
            if request.method == "POST":
                return self._decide(self.player, ask)
        except OAuth2Error as error:
            return self._refuse(error)
        response = self.show(
            app=ask.app,
            powers=powers_of(ask.scopes),
            destination=redirects.destination(ask.redirect_uri),
        )
        response["Content-Security-Policy"] = CONSENT_POLICY
        return response

    # The form carries only the decision, so what is granted is what the page's URL showed.
    post = get

    def _given(self) -> dict[str, str]:
        query = self.request.GET
        if len(self.request.get_full_path()) > MAX_NEXT_LENGTH:
            raise Problem(
                "invalid_request",
                because(
                    "app_link_too_long", "The app's link is too long. It needs a shorter state."
                ),
            )
        for name in PARAMETERS:
            if len(query.getlist(name)) > 1:
                raise Problem(
                    "invalid_request",
                    because(
                        "app_link_repeats_parameter",
                        "The app's link gives {name} twice.",
                        name=name,
                    ),
                )
        return {name: query.getlist(name)[0] for name in PARAMETERS if query.get(name)}

    def _decide(self, player: Player, ask: oauth.ConsentRequest) -> HttpResponse:
        if self.request.POST.get("allow"):
            return _redirect(self._with_issuer(oauth.consent(player=player, ask=ask)))
        return _redirect(self._back(ask.redirect_uri, "access_denied", "The player said no."))

    def _refuse(self, error: OAuth2Error) -> HttpResponse:
        code = str(error.error)
        cause = error.description or ADVICE.get(code, code)
        back = None
        if not isinstance(error, FatalClientError):
            back = self._back(error.redirect_uri, code, cause)
            # Anyone can register an app, so bouncing strangers to one would be an open redirect.
            if self.player:
                return _redirect(back)
        return self.show(
            status=400,
            refusal=t("The app's sign-in link is faulty. Send this to whoever made the app:"),
            for_developer=cause,
            back=back,
        )

    def _back(self, uri: str, error: str, cause: str) -> str:
        told = [("error", error), ("error_description", cause)]
        if state := self.request.GET.get("state"):
            told.append(("state", state))
        return self._with_issuer(add_params_to_uri(uri, told))

    def _with_issuer(self, uri: str) -> str:
        """Name the issuer (RFC 9207), so that an app with several servers cannot mix them up."""
        return f"{uri}&{urlencode({'iss': base_url(self.request)})}"


def _redirect(uri: str) -> HttpResponse:
    """Redirect by hand, since Django's redirect refuses an app's private scheme."""
    return HttpResponse(status=302, headers={"Location": uri})
