"""The ways in which a notice can travel. Each is one module, and can carry any kind."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Protocol

from notices.attempts import Outcome, Outgoing
from notices.channels import mail, push, webhook
from notices.kinds import NoticeKind
from notices.models import Delivery
from notices.recipients import Recipient


class Channel(Protocol):
    def rows(
        self, kind: NoticeKind, recipient: Recipient, now: datetime, grace: timedelta
    ) -> Iterable[Delivery]:
        """An unsaved row for each place that wants this, saying where and when. Makes no query."""

    def prepare(self, deliveries: Sequence[Delivery]) -> list[Outgoing]:
        """The messages for due rows, each of another lane. The rest are dropped or put off."""

    def record(self, outcomes: Sequence[Outcome]) -> None:
        """Store how its messages fared."""


CHANNELS: Mapping[str, Channel] = {
    Delivery.Channel.WEBHOOK: webhook,
    Delivery.Channel.EMAIL: mail,
    Delivery.Channel.PUSH: push,
}
