"""Every way in which a request can be refused, each with its stable code."""

from collections.abc import Mapping, Sequence
from typing import Any

from languages.messages import Message, because, mark, t

CODES = {
    "invalid_request": (400, mark("Invalid request")),
    "not_authenticated": (401, mark("Not signed in")),
    "not_a_player": (403, mark("Not a player in this game")),
    "not_host": (403, mark("Not the host")),
    "insufficient_scope": (403, mark("Token lacks the scope")),
    "suspended": (403, mark("Account suspended")),
    "unknown_external_id": (403, mark("The app has no such player")),
    "forbidden": (403, mark("Forbidden")),
    "not_found": (404, mark("Not found")),
    "method_not_allowed": (405, mark("Method not allowed")),
    "request_timeout": (408, mark("Request not finished")),
    "not_your_turn": (409, mark("Not your turn")),
    "stale_turn": (409, mark("Play has moved on")),
    "game_not_active": (409, mark("Game not in progress")),
    "game_not_open": (409, mark("Table not open")),
    "game_not_over": (409, mark("Game not over")),
    "not_enough_players": (409, mark("Not enough players")),
    "tournament_not_open": (409, mark("Tournament not open")),
    "tournament_full": (409, mark("Tournament full")),
    "username_taken": (409, mark("Username taken")),
    "quota_reached": (409, mark("Quota reached")),
    "too_large": (413, mark("Request too large")),
    "unsupported_media_type": (415, mark("Unsupported media type")),
    "illegal_move": (422, mark("Illegal move")),
    "idempotency_key_reused": (422, mark("Idempotency key reused")),
    "rate_limited": (429, mark("Too many requests")),
    "server_error": (500, mark("Server error")),
    "unavailable": (503, mark("Service unavailable")),
}
MOST_IN_DETAIL = 5


class Problem(Exception):
    """A refusal. `message` tells a person what to do; `extra` joins the answer's body."""

    def __init__(
        self,
        code: str,
        message: Message,
        *,
        retry_after: int | None = None,
        scope: str | None = None,
        **extra: Any,
    ) -> None:
        super().__init__(message)
        self.status, self.title = CODES[code]
        self.code = code
        self.message = message
        self.retry_after = retry_after
        # The scope that the token lacked, if one would do.
        self.scope = scope
        self.extra = extra

    @property
    def detail(self) -> str:
        return str(self.message)

    def body(self) -> dict[str, Any]:
        head = {"status": self.status, "title": str(self.title), "detail": self.detail}
        # A refusal that only operators meet has no finer reason than its code.
        why = self.message.as_data() | {"reason": self.message.reason or self.code}
        return {**head, "code": self.code, **why, **self.extra}


class Invalid(Problem):
    """A 400 that names each field at fault."""

    def __init__(self, errors: Mapping[str, Sequence[Message]], **extra: Any) -> None:
        summary = because("invalid_fields", "Check these fields: {fields}.", fields=list(errors))
        super().__init__("invalid_request", summary, **extra)
        self.errors = errors

    @property
    def detail(self) -> str:
        first = list(self.errors.items())[:MOST_IN_DETAIL]
        return " ".join(f"{name}: {' '.join(map(str, said))}" for name, said in first)

    def body(self) -> dict[str, Any]:
        errors = self.errors.items()
        return super().body() | {
            "errors": {name: [str(each) for each in said] for name, said in errors},
            "error_reasons": {name: [each.as_data() for each in said] for name, said in errors},
        }


class Unavailable(Problem):
    """A 503, whose detail adds what to do about its cause."""

    @property
    def detail(self) -> str:
        return t(
            "{cause} Try again shortly, with the same Idempotency-Key if you sent one.",
            cause=self.message,
        )


def invalid(errors: Mapping[str, Sequence[Message]], **extra: Any) -> Problem:
    return Invalid(errors, **extra)


def unavailable(cause: Message) -> Problem:
    return Unavailable("unavailable", cause, retry_after=1)
