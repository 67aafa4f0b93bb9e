"""A browser's one sign-in: a personal token, which the app sends as a header and pages as a cookie.

Whatever revokes the token therefore ends both. The API never reads these cookies.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponseBase

from liarsdice_server.http.language import asked_for
from liarsdice_server.http.scopes import FULL
from players.models import Kind, Player, Token
from players.services import languages, tokens

# The prefix keeps a neighbouring host from planting a sign-in of its own.
SECRET = "__Host-liarsdice_token" if settings.SESSION_COOKIE_SECURE else "liarsdice_token"
# Holds the token's id. Scripts can read it, to notice a change, and delete it, to sign out offline.
MARK = "liarsdice_sign_in"
# The longest that browsers allow. Each visit to the app starts it again.
LASTS = timedelta(days=400)
# In a dashboard session that began with a browser's sign-in, that token's id.
SESSION_TOKEN = "browser_token"


@dataclass(frozen=True, slots=True)
class SignIn:
    token: Token
    secret: str

    @property
    def player(self) -> Player:
        return self.token.player

    @property
    def is_guest(self) -> bool:
        return self.player.kind == Kind.GUEST

    def revoke(self) -> None:
        tokens.revoke(player_id=self.token.player_id, token_id=self.token.id)


def find(secret: str) -> SignIn | None:
    """Find the sign-in for a token with every scope. One with fewer could consent to more."""
    rows = Token.objects.select_related("player").filter(digest=tokens.digest_of(secret))
    token = rows.first() if secret else None
    return SignIn(token, secret) if token and set(token.scopes.split()) >= set(FULL) else None


def held(request: HttpRequest) -> SignIn | None:
    """Return the sign-in that the cookie holds, even if a sign-out has begun."""
    return find(request.COOKIES.get(SECRET, ""))


def current(request: HttpRequest) -> SignIn | None:
    """Return the sign-in that the cookie holds, unless a sign-out has removed its mark.

    A guest needs no mark, or a browser that clears scripts' data would lose their account.
    """
    found = held(request)
    marked = found and (found.is_guest or request.COOKIES.get(MARK) == str(found.token.id))
    return found if marked else None


def begin(request: HttpRequest, response: HttpResponseBase, player: Player) -> None:
    """Sign in a player who has just given their password, in place of whoever was there."""
    sign_in = held(request)
    if sign_in and sign_in.player != player:
        end(request, response)
    if sign_in is None or sign_in.player != player:
        sign_in = SignIn(*tokens.issue(player=player, name="Browser"))
    keep(response, sign_in)
    languages.note_sign_in(player=player, asked_for=asked_for(request))
    # Only here, where a password was given: a token alone never opens the dashboard.
    if player.is_staff:
        auth.login(request, player)
        request.session[SESSION_TOKEN] = str(sign_in.token.id)
    else:
        request.session.flush()


def keep(response: HttpResponseBase, sign_in: SignIn) -> None:
    for name, value in ((SECRET, sign_in.secret), (MARK, str(sign_in.token.id))):
        response.set_cookie(
            name,
            value,
            max_age=LASTS,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=name == SECRET,
            samesite="Lax",
        )


def end(request: HttpRequest, response: HttpResponseBase) -> None:
    if sign_in := held(request):
        sign_in.revoke()
    request.session.flush()
    drop(request, response)


def drop(request: HttpRequest, response: HttpResponseBase) -> None:
    """Delete only the cookies that were sent, since another tab may have signed in meanwhile."""
    for name in {SECRET, MARK} & request.COOKIES.keys():
        response.delete_cookie(name, samesite="Lax")


def session_outlived_its_token(request: HttpRequest) -> bool:
    token_id = request.session.get(SESSION_TOKEN)
    if token_id is None:
        return False
    return request.COOKIES.get(MARK) != token_id or not Token.objects.filter(id=token_id).exists()
