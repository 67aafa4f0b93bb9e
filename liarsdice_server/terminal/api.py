"""Requests to the public API, repeated where that is safe."""

import secrets
from collections.abc import Callable, Iterator
from time import sleep
from typing import Any

import httpx

Json = dict[str, Any]

POLL_SECONDS = 30
PAUSES = (0.5, 1, 2, 4, 8, 15, 15, 15)
LONGEST_PAUSE = 30
PASSING_FAULTS = (408, 429, 502, 503, 504)


class Unreachable(Exception):
    """No Liar's Dice server is answering."""


class SignedOut(Exception):
    """The server no longer takes our token."""


class Refused(Exception):
    """The server said no, and why."""

    def __init__(self, problem: Json) -> None:
        self.code: str = problem["code"]
        faults = [
            f"{field}: {message}"
            for field, messages in problem.get("errors", {}).items()
            for message in messages
        ]
        super().__init__(" ".join(faults) or problem["detail"])


def entropy() -> Json:
    """Our share of a game's dice, which keeps the server from choosing them."""
    return {"entropy": secrets.token_hex(16)}


class Api:
    def __init__(self, server: str, warn: Callable[[str], None]) -> None:
        self.server = server
        self.token: str | None = None
        self._warn = warn
        self._has_answered = False
        # A proxy named in the environment cannot reach this machine's own loopback.
        local = httpx.URL(server).host in ("127.0.0.1", "localhost", "::1")
        timeout = httpx.Timeout(15, connect=5)
        self._http = httpx.Client(base_url=f"{server}/api/v1", timeout=timeout, trust_env=not local)

    def get(self, path: str, **query: Any) -> Json:
        return self.send("GET", path, params=query)

    def poll(self, path: str, **query: Any) -> Json:
        query["wait"] = POLL_SECONDS
        return self.send("GET", path, params=query, timeout=POLL_SECONDS + 15)

    def each(self, path: str, **query: Any) -> Iterator[Json]:
        """Every row of a list. Only the query of `next` is used, so the token stays here."""
        while True:
            page = self.get(path, **query)
            yield from page["results"]
            if not page["next"]:
                return
            query = dict(httpx.URL(page["next"]).params)

    def act(self, path: str, body: Json | None = None) -> Json:
        """A POST that takes effect once, however often it has to be sent."""
        return self.send("POST", path, key=secrets.token_urlsafe(), json=body or {})

    def send(self, method: str, path: str, key: str | None = None, **options: Any) -> Json:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        if key:
            headers["Idempotency-Key"] = key
        # Silence at the very start is most likely a wrong address, which waiting will not mend.
        pauses = list(PAUSES) if self._has_answered and (key or method != "POST") else []
        while True:
            asked = ""
            try:
                response = self._http.request(method, path, headers=headers, **options)
            except httpx.RequestError as error:
                if not pauses:
                    raise Unreachable(
                        f"Cannot reach {self.server} ({error}). Is the server running?"
                    ) from None
            else:
                if response.status_code not in PASSING_FAULTS or not pauses:
                    return self._read(response)
                asked = response.headers.get("Retry-After", "")
            if len(pauses) == len(PAUSES) - 1:
                self._warn("The server is away or busy. Trying again...")
            sleep(min(LONGEST_PAUSE, max(pauses.pop(0), int(asked) if asked.isdecimal() else 0)))

    def _read(self, response: httpx.Response) -> Json:
        try:
            body = {} if response.status_code == 204 else response.json()
        except ValueError:
            body = None
        if isinstance(body, dict):
            if response.is_success and (self._has_answered or "presets" in body):
                self._has_answered = True
                return body
            if response.status_code == 401 and self.token:
                raise SignedOut
            if "code" in body and "detail" in body:
                raise Refused(body)
        raise Unreachable(
            f"{self.server} does not answer as a Liar's Dice server (HTTP {response.status_code})."
        )
