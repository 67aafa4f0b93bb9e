"""The stored game. Constraints hold the invariants, whatever the code above does."""

from games.models.activity import ActivePlayer, Activity
from games.models.game import NEVER, Game, Seat, Status, Visibility
from games.models.health import Heartbeat, Outage
from games.models.play import Bid, Event, Round
from games.models.receipt import Receipt
from games.models.social import Invitation, Message, Report, Ticket

__all__ = [
    "NEVER",
    "ActivePlayer",
    "Activity",
    "Bid",
    "Event",
    "Game",
    "Heartbeat",
    "Invitation",
    "Message",
    "Outage",
    "Receipt",
    "Report",
    "Round",
    "Seat",
    "Status",
    "Ticket",
    "Visibility",
]
