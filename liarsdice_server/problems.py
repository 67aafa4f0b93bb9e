"""Every way in which a request can be refused, each with its stable code."""

from typing import Any

CODES = {
    "invalid_request": (400, "Invalid request"),
    "not_authenticated": (401, "Not signed in"),
    "not_a_player": (403, "Not a player in this game"),
    "not_host": (403, "Not the host"),
    "insufficient_scope": (403, "Token lacks the scope"),
    "suspended": (403, "Account suspended"),
    "unknown_external_id": (403, "The app has no such player"),
    "forbidden": (403, "Forbidden"),
    "not_found": (404, "Not found"),
    "method_not_allowed": (405, "Method not allowed"),
    "request_timeout": (408, "Request not finished"),
    "not_your_turn": (409, "Not your turn"),
    "stale_turn": (409, "Play has moved on"),
    "game_not_active": (409, "Game not in progress"),
    "game_not_open": (409, "Table not open"),
    "game_not_over": (409, "Game not over"),
    "not_enough_players": (409, "Not enough players"),
    "tournament_not_open": (409, "Tournament not open"),
    "tournament_full": (409, "Tournament full"),
    "username_taken": (409, "Username taken"),
    "quota_reached": (409, "Quota reached"),
    "too_large": (413, "Request too large"),
    "unsupported_media_type": (415, "Unsupported media type"),
    "illegal_move": (422, "Illegal move"),
    "idempotency_key_reused": (422, "Idempotency key reused"),
    "rate_limited": (429, "Too many requests"),
    "server_error": (500, "Server error"),
    "unavailable": (503, "Service unavailable"),
}


class Problem(Exception):
    """A refusal. `detail` tells a person what to do; `extra` joins the answer's body."""

    def __init__(
        self,
        code: str,
        detail: str,
        *,
        retry_after: int | None = None,
        scope: str | None = None,
        **extra: Any,
    ) -> None:
        super().__init__(detail)
        self.status, self.title = CODES[code]
        self.code = code
        self.detail = detail
        self.retry_after = retry_after
        # The scope that the token lacked, if one would do.
        self.scope = scope
        self.extra = extra

    def body(self) -> dict[str, Any]:
        head = {"status": self.status, "title": self.title, "detail": self.detail}
        return {**head, "code": self.code, **self.extra}


def invalid(errors: dict[str, list[str]], **extra: Any) -> Problem:
    """A 400 that names each field at fault."""
    causes = [f"{field}: {' '.join(messages)}" for field, messages in errors.items()]
    return Problem("invalid_request", " ".join(causes[:5]), errors=errors, **extra)


def unavailable(cause: str) -> Problem:
    advice = "Try again shortly, with the same Idempotency-Key if you sent one."
    return Problem("unavailable", f"{cause} {advice}", retry_after=1)
