"""Chooses the language of each answer, and says which it was."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation.trans_real import parse_accept_lang_header

from languages import current
from languages.choosing import nearest
from liarsdice_server.http.middleware import FOR_PROGRAMS, Respond

# The browser app sets it when its player chooses a language. The API takes no cookie.
COOKIE = "language"
ENGLISH_ONLY = ("/admin", "/static/", "/docs")


@lru_cache(maxsize=512)
def _best_of(header: str) -> str | None:
    wanted = (nearest(tag) for tag, weight in parse_accept_lang_header(header) if weight)
    return next(filter(None, wanted), None)


def asked_for(request: HttpRequest) -> str | None:
    """Return the language that the request names, if we have it."""
    if not request.path_info.startswith(FOR_PROGRAMS) and COOKIE in request.COOKIES:
        return nearest(request.COOKIES[COOKIE])
    return _best_of(request.META.get("HTTP_ACCEPT_LANGUAGE", "").replace("_", "-"))


def speak(respond: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path_info.startswith(ENGLISH_ONLY):
            return respond(request)
        with current.speaking(asked_for(request)):
            response = respond(request)
            response.headers.setdefault("Content-Language", current.language())
        varies = response.get("Vary")
        response["Vary"] = f"{varies}, Accept-Language" if varies else "Accept-Language"
        return response

    return middleware
