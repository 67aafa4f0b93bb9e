"""What an app says about each kind of notice that it owns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from typing import Annotated, Any

from languages.messages import Message, t
from notices.looks import Attention
from notices.models import Delivery

# What a person can turn off, for mail and push apart. A new one needs no migration.
SWITCHES = ("turns", "reminders", "starts", "results", "invitations", "rematches", "matches")
# In the data of every kind that goes to a webhook, beside `player_id`.
ExternalId = Annotated[str | None, "Only to a service app: its id for that player, if it has one."]


@dataclass(frozen=True, slots=True)
class Words:
    """A notice for a person to read. It is plain text, and never holds a hidden die."""

    title: Message | str
    # Sentences, or for mail about an account, a whole letter.
    body: Sequence[Message] | str = ()
    link: str = ""
    # Where the reader can turn such notices off without signing in.
    unsubscribe: str = ""
    # In place of the body where it is read at once and at a glance, as a push is.
    brief: Sequence[Message] = ()


def paragraph(sentences: Sequence[Message] | str) -> str:
    """Word these sentences, one after another, in the current language."""
    if isinstance(sentences, str):
        return sentences
    return reduce(_followed_by, map(str, sentences)) if sentences else ""


def _followed_by(first: str, second: str) -> str:
    # Translators: two sentences in a row. Leave out the space if your language has none.
    return t("{first} {second}", first=first, second=second)


class NoticeKind(ABC):
    # Stored in the outbox, and a webhook message's `type`.
    name: str
    summary: str
    # The TypedDict that its data fits.
    shape: type
    channels: tuple[str, ...]
    # One of SWITCHES. A kind with none is about the account itself, and its mail goes out alone
    # and at once.
    switch: str | None = None
    # It comes so often that mail keeps a gap between one and the next.
    frequent = False
    # Of notices that go out together, the most urgent comes first.
    urgency = 0
    # It asks the player to act, so having seen it is not the end of it.
    needs_action = False
    # Only a service app's webhook can ask for it.
    apps_only = False

    @abstractmethod
    def words(self, row: Delivery) -> Words: ...

    def titles(self, rows: Sequence[Delivery]) -> Sequence[Message | str | None]:
        """Return each row's title for a webhook, or None if what it tells of has been deleted.

        Webhooks are many, so a kind whose words take queries reads for all the rows at once.
        """
        return [self.words(row).title for row in rows]

    def stale(self, row: Delivery) -> str | None:
        """Return why the notice is no longer worth sending, or None if it still is."""
        return None

    def seen_by(self, attention: Attention, row: Delivery) -> bool:
        return not self.needs_action and attention.since(row.created_at)

    def postponed_until(self, row: Delivery) -> datetime | None:
        """Return when to ask again, if the person should not be disturbed with it now."""
        return None

    def expires(self, row: Delivery) -> datetime | None:
        """Return the time by which the notice will be stale, if that is known."""
        return None

    def topic(self, row: Delivery) -> str:
        """Return what the notice is about. A person needs only one notice on each topic."""
        return str(row.id)

    def address(self, row: Delivery) -> str | None:
        """Return the address for its mail, or None if there is nowhere to send it."""
        return row.player.email if row.player.email_confirmed else None


def reason_of(title: Message | str | None) -> dict[str, Any]:
    """Return a title's `reason` and `values`, for a frontend that words it itself."""
    return title.as_data() if isinstance(title, Message) else {"reason": None, "values": {}}


_kinds: dict[str, NoticeKind] = {}


def register(kinds: Iterable[NoticeKind]) -> None:
    """Add an app's kinds of notice. Its `ready()` calls this."""
    _kinds.update({kind.name: kind for kind in kinds})


def all_kinds() -> Mapping[str, NoticeKind]:
    return _kinds


def kinds_on(channel: str) -> list[NoticeKind]:
    return [kind for kind in all_kinds().values() if channel in kind.channels]
