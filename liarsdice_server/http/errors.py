"""Turns any failure into an RFC 9457 problem answer."""

import logging
from typing import Any

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.http import HttpResponse
from rest_framework.exceptions import MethodNotAllowed

from languages.messages import Message, because
from liarsdice_server.db.connections import DATABASE_AWAY, is_lock_timeout, is_read_only
from liarsdice_server.http.parsing import too_large
from liarsdice_server.http.rendering import to_json
from liarsdice_server.problems import Problem, unavailable

PROBLEM_JSON = "application/problem+json"
NO_SUCH_ROUTE = because("no_such_route", "There is no such route. /docs lists them all.")

log = logging.getLogger("liarsdice.errors")


def answer(problem: Problem) -> HttpResponse:
    response = HttpResponse(to_json(problem.body()), PROBLEM_JSON, status=problem.status)
    response["Cache-Control"] = "no-store"
    if problem.retry_after is not None:
        response["Retry-After"] = str(problem.retry_after)
    if problem.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    elif problem.code == "insufficient_scope":
        needed = f', scope="{problem.scope}"' if problem.scope else ""
        response["WWW-Authenticate"] = f'Bearer error="insufficient_scope"{needed}'
    return response


def handle_exception(error: Exception, context: Any = None) -> HttpResponse:
    return answer(_as_problem(error))


def _as_problem(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, MethodNotAllowed):
        return Problem(
            "method_not_allowed",
            because("method_not_allowed", "Use one of the methods in the Allow header."),
        )
    if isinstance(error, RequestDataTooBig):
        return too_large()
    if isinstance(error, SuspiciousOperation):
        return Problem(
            "invalid_request",
            because("malformed_request", "The request has too many fields, or a malformed one."),
        )
    if isinstance(error, DATABASE_AWAY):
        trouble = _trouble(error)
        log.warning(trouble.text.removesuffix("."), extra={"fields": {"cause": _cause(error)}})
        return unavailable(trouble)
    log.error("A request failed", exc_info=error)
    return Problem(
        "server_error",
        because("server_failed", "The server failed. Give the operator this X-Request-ID."),
    )


def _trouble(error: Exception) -> Message:
    if is_lock_timeout(error):
        return because("database_locked", "Other work holds what this request needs.")
    if is_read_only(error):
        return because("database_read_only", "The database is read-only.")
    return because("database_away", "The database is not answering.")


def _cause(error: Exception) -> str:
    return type(error.__cause__ or error).__name__
