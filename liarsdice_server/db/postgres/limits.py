"""How long Postgres waits for a lock on our behalf, and how long it waits for us."""

from typing import NamedTuple


class Limits(NamedTuple):
    lock_seconds: float
    idle_seconds: float

    def sql(self, scope: str) -> str:
        """Return the statements that set these limits. The scope is `SESSION` or `LOCAL`."""
        seconds = {
            "lock_timeout": self.lock_seconds,
            "idle_in_transaction_session_timeout": self.idle_seconds,
            # A process that freezes half-way through reading a result does not count as idle.
            "tcp_user_timeout": self.idle_seconds,
        }
        return "".join(f"SET {scope} {name} = '{value}s'; " for name, value in seconds.items())


IN_PLAY = Limits(lock_seconds=2, idle_seconds=4)
IN_BULK = Limits(lock_seconds=60, idle_seconds=60)
