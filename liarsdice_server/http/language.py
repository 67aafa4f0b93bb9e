"""Chooses the language of each answer, and says which it was."""

from functools import lru_cache
from urllib.parse import parse_qsl

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_vary_headers
from django.utils.translation.trans_real import parse_accept_lang_header

from languages import current
from languages.choosing import nearest
from liarsdice_server.http import errors
from liarsdice_server.http.middleware import FOR_PROGRAMS, Respond
from liarsdice_server.problems import Problem

# The browser app sets it when its player chooses a language. The API takes no cookie.
COOKIE = "language"
ENGLISH_ONLY = ("/admin", "/static/", "/docs", "/metrics")


@lru_cache(maxsize=256)
def best_of(header: str) -> str | None:
    """Return the language that suits an Accept-Language header best, if any does."""
    listed = parse_accept_lang_header(header.replace("_", "-"))
    wanted = (nearest(tag) for tag, weight in listed if weight)
    return next(filter(None, wanted), None)


def asked_for(request: HttpRequest) -> str | None:
    """Return the language that the request names, if we have it."""
    if request.path_info.startswith(ENGLISH_ONLY):
        return None
    # An EventSource can send no header of its own.
    if request.path_info.rstrip("/").endswith("/stream") and (named := _in_query(request)):
        return named
    if not request.path_info.startswith(FOR_PROGRAMS) and COOKIE in request.COOKIES:
        return nearest(request.COOKIES[COOKIE])
    return best_of(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))


def _in_query(request: HttpRequest) -> str | None:
    return nearest(dict(parse_qsl(request.META.get("QUERY_STRING", ""))).get("language", ""))


def speak(respond: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        with current.speaking(asked_for(request)):
            response = respond(request)
            # An answer that names its own language is the same for every reader.
            if "Content-Language" in response or request.path_info.startswith(ENGLISH_ONLY):
                return response
            response["Content-Language"] = current.language()
        if request.path_info.startswith(FOR_PROGRAMS):
            varies = response.get("Vary")
            response["Vary"] = f"{varies}, Accept-Language" if varies else "Accept-Language"
        else:
            patch_vary_headers(response, ("Accept-Language", "Cookie"))
        return response

    return middleware


def refusal(problem: Problem, code: str | None) -> HttpResponse:
    """Word a refusal that passes through no middleware. No cache may keep it."""
    with current.speaking(code):
        response = errors.answer(problem)
        response["Content-Language"] = current.language()
    return response
