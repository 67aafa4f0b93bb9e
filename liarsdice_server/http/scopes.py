"""What a token may do."""

from dataclasses import dataclass
from uuid import UUID

READ, PLAY, ACCOUNT = "read", "play", "account"
SCOPES = {
    READ: "See your profile and follow your games, without your dice",
    PLAY: "See your dice, and play and talk in your name",
    ACCOUNT: "Change your settings, manage your tokens and export your data",
}


@dataclass(frozen=True, slots=True)
class Credential:
    """What a request's token allows: DRF's `request.auth`."""

    id: UUID
    scopes: frozenset[str]

    def allows(self, scope: str) -> bool:
        # Whoever may act may also look.
        return scope in self.scopes or (scope == READ and bool(self.scopes))
