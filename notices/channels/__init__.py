"""The ways in which a notice can travel. Each is one module, and can carry any kind."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Protocol

from notices.attempts import Outcome, Outgoing
from notices.channels import mail, push, webhook
from notices.kinds import NoticeKind
from notices.models import Delivery
from notices.recipients import User


class Channel(Protocol):
    def due_at(
        self, kind: NoticeKind, user: User, now: datetime, grace: timedelta
    ) -> datetime | None:
        """Return when to send this user a notice, or None if they want none. It makes no query."""

    def prepare(self, deliveries: Sequence[Delivery]) -> list[Outgoing]:
        """Return the messages for these due rows, one to a lane. Drop or put off the rest."""

    def record(self, outcomes: Sequence[Outcome]) -> None:
        """Store how its messages fared."""


CHANNELS: Mapping[str, Channel] = {
    Delivery.Channel.WEBHOOK: webhook,
    Delivery.Channel.EMAIL: mail,
    Delivery.Channel.PUSH: push,
}
