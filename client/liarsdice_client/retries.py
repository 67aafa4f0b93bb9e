"""Whether a request that failed is sent again, and after how long."""

import logging
import random
from time import monotonic

import httpx

from liarsdice_client import wire

FIRST_PAUSE, LONGEST_PAUSE = 0.5, 15
# These say that nothing was done. After the others, a change may have been made.
NOT_DONE, MAYBE_DONE = (408, 429), (500, 502, 503, 504)
NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
# A fault in the server, unlike its absence, seldom passes.
TRIES_AFTER_A_FAULT = 2

log = logging.getLogger("liarsdice_client")


class Retries:
    """The retries of one request. Each method returns the seconds to pause, or None to give up."""

    def __init__(self, patience: float, *, repeatable: bool) -> None:
        self.repeatable = repeatable
        self.maybe_done = False
        self._give_up_at = monotonic() + patience
        self._failures = self._faults = 0
        self._pause = FIRST_PAUSE

    def after_silence(self, error: httpx.RequestError) -> float | None:
        self.maybe_done |= not isinstance(error, NEVER_SENT)
        return self._next(0)

    def after_refusal(self, response: httpx.Response) -> float | None:
        self._faults += response.status_code == 500
        if response.status_code not in NOT_DONE + MAYBE_DONE or self._faults > TRIES_AFTER_A_FAULT:
            return None
        self.maybe_done |= response.status_code in MAYBE_DONE
        return self._next(wire.retry_after(response) or 0)

    def _next(self, asked: float) -> float | None:
        # At random, so that all who lost one server do not come back together.
        pause = max(asked, self._pause * random.uniform(0.5, 1))
        if (self.maybe_done and not self.repeatable) or monotonic() + pause > self._give_up_at:
            return None
        self._pause = min(LONGEST_PAUSE, self._pause * 2)
        self._failures += 1
        if self._failures == 2:
            log.warning("The server is away or busy. Trying again...")
        return pause
