"""What a token may do."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from languages.messages import mark

READ, PLAY, ACCOUNT, WEBHOOKS = "read", "play", "account", "webhooks"
# What a player is told that each scope lets an app do.
POWERS = {
    READ: mark("See your profile and email address, and watch your games"),
    PLAY: mark("See your dice, and play and talk in your name"),
    ACCOUNT: mark("Change your settings, manage your tokens and apps, and export your data"),
    WEBHOOKS: mark("Have news of your games sent to an address of its choosing"),
}
SCOPES = {scope: power.text for scope, power in POWERS.items()}
# All that a player can do, since `account` includes `webhooks`.
FULL = (READ, PLAY, ACCOUNT)
# A service app's own. No player can grant it.
APP = "app"
ACT_AS = "Act-As"


@dataclass(frozen=True, slots=True)
class Credential:
    """What a request's token allows: DRF's `request.auth`."""

    id: UUID
    scopes: frozenset[str]
    # Held by an OAuth app. `id` then names the sign-in, which lasts through refreshes.
    delegated: bool = False
    # Only for a service app's token: the app, the member that it acts as, and the token's end.
    app_id: UUID | None = None
    member_id: UUID | None = None
    expires_at: datetime | None = None

    @property
    def owns_account(self) -> bool:
        """Say whether this is a personal token with every scope, which can gain nothing more."""
        return not self.delegated and self.scopes.issuperset(FULL)

    def allows(self, scope: str) -> bool:
        if scope == WEBHOOKS and ACCOUNT in self.scopes:
            return True
        # Whoever may act may also look.
        return scope in self.scopes or (scope == READ and bool(self.scopes))
