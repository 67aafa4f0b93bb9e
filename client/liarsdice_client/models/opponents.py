"""Invitations, quick-match tickets and table talk."""

from datetime import datetime

from liarsdice_client.models.base import Model
from liarsdice_client.models.games import GameSummary
from liarsdice_client.models.players import PlayerCard


class InvitationCard(Model):
    game_id: str
    game: GameSummary
    inviter: PlayerCard
    player: PlayerCard


class TableInvitation(Model):
    player: PlayerCard
    inviter: PlayerCard
    status: str
    seat_held: bool
    created_at: datetime


class Maintenance(Model):
    """While `paused`, nothing that goes by time expires, starts or closes."""

    paused: bool
    since: datetime | None


class ShareOrigin(Model):
    origin: str | None


class Commitment(Model):
    commitment: str


class TicketCard(Model):
    """Once `status` is `matched`, `game_id` is set."""

    id: str
    status: str
    game_id: str | None
    game: str | None
    max_seats: int
    rules: str
    turn_seconds: int
    allow_vacation: bool
    entropy: str
    commitment: str | None
    created_at: datetime
    expires_at: datetime
    paused: bool


class MessageCard(Model):
    id: str
    game_id: str
    number: int
    player: PlayerCard
    text: str
    at: datetime


class ReportCard(Model):
    message_id: str
    created_at: datetime
