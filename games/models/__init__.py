"""The stored game. Constraints hold the invariants, whatever the code above does."""

from games.models.activity import ActivePlayer, Activity
from games.models.careers import Career, Rivalry
from games.models.closing import Closing
from games.models.game import NEVER, Game, Origin, Seat, Status, Unrated, Visibility
from games.models.health import Heartbeat, Outage
from games.models.play import Bid, Event, Round
from games.models.receipt import Receipt
from games.models.review import Review, ReviewPart
from games.models.social import Invitation, Message, NextSeed, Removal, Report, Ticket

__all__ = [
    "NEVER",
    "ActivePlayer",
    "Activity",
    "Bid",
    "Career",
    "Closing",
    "Event",
    "Game",
    "Heartbeat",
    "Invitation",
    "Message",
    "NextSeed",
    "Origin",
    "Outage",
    "Receipt",
    "Removal",
    "Report",
    "Review",
    "ReviewPart",
    "Rivalry",
    "Round",
    "Seat",
    "Status",
    "Ticket",
    "Unrated",
    "Visibility",
]
