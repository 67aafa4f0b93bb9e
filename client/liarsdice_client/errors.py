"""What the client raises."""

from collections.abc import Mapping
from typing import Any


class ClientError(Exception):
    """Any of the errors below. Branch on `code`, and show the error itself to people."""

    code: str


class Refused(ClientError):
    """The server said no, and why. `problem` is its whole answer."""

    def __init__(self, problem: Mapping[str, Any], retry_after: float | None = None) -> None:
        super().__init__(problem, retry_after)
        self.problem, self.retry_after = problem, retry_after
        self.code = problem["code"]
        self.status: int = problem["status"]
        self.detail: str = problem["detail"]
        self.errors: dict[str, list[str]] = problem.get("errors", {})
        # Unlike the sentences, these are the same in every language.
        self.reason: str = problem.get("reason") or self.code
        self.values: dict[str, Any] = problem.get("values", {})
        self.error_reasons: dict[str, list[dict[str, Any]]] = problem.get("error_reasons", {})

    def __str__(self) -> str:
        faults = [f"{field}: {text}" for field, texts in self.errors.items() for text in texts]
        return " ".join(faults) or self.detail


class SignedOut(Refused):
    """The server does not take our token, or no longer does."""


class Unreachable(ClientError):
    """No Liar's Dice server is answering. A change that was sent may still have been made."""

    code = "unreachable"


class BadSignature(ClientError):
    """A webhook's message is not the server's, or is over five minutes old."""

    code = "bad_signature"
