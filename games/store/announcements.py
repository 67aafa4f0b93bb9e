"""What a change has to tell the world once it is saved, beyond the events in the log."""

from dataclasses import dataclass, field
from datetime import datetime

from games.models import Invitation, Seat
from notices.recipients import Notice


@dataclass(slots=True)
class Announcements:
    # These go into the outbox in the statement that saves the change.
    notices: list[Notice] = field(default_factory=list)
    # The topics to wake, besides those that every event wakes.
    topics: set[str] = field(default_factory=set)
    # The invitations that are to be sent to their players.
    invitations: list[Invitation] = field(default_factory=list)
    # These players were waiting for this quick match, so they may not be there to see it start.
    matched: list[Seat] = field(default_factory=list)
    # The player to move is to be told that their time is nearly up.
    reminder: bool = False
    # The player to move is to be told that they are close to counting as stalling.
    stall_warning: bool = False
    # The deadline that this change enforces, for the measure of how late that was.
    missed_deadline: datetime | None = None
