"""What a token may do."""

from dataclasses import dataclass
from uuid import UUID

READ, PLAY, ACCOUNT = "read", "play", "account"
SCOPES = {
    READ: "See your profile and email address, and watch your games",
    PLAY: "See your dice, and play and talk in your name",
    ACCOUNT: "Change your settings, manage your tokens and apps, and export your data",
}


@dataclass(frozen=True, slots=True)
class Credential:
    """What a request's token allows: DRF's `request.auth`."""

    id: UUID
    scopes: frozenset[str]
    # Held by an OAuth app. `id` then names the sign-in, which lasts through refreshes.
    delegated: bool = False

    @property
    def owns_account(self) -> bool:
        """There is nothing stronger for this token to gain. An app could gain lasting access."""
        return not self.delegated and self.scopes >= SCOPES.keys()

    def allows(self, scope: str) -> bool:
        # Whoever may act may also look.
        return scope in self.scopes or (scope == READ and bool(self.scopes))
