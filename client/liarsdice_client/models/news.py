"""What streams and webhooks carry."""

from datetime import datetime
from typing import Any

from liarsdice_client.models.base import Model, Payload
from liarsdice_client.models.events import LogEntry
from liarsdice_client.models.games import GameSummary
from liarsdice_client.models.opponents import InvitationCard, Maintenance, MessageCard, TicketCard
from liarsdice_client.models.seasons import SeasonView
from liarsdice_client.models.tournaments import TournamentView

UPDATES: dict[str, type[Model]] = {
    "game": GameSummary,
    "invitation": InvitationCard,
    "maintenance": Maintenance,
    "match": TicketCard,
    "message": MessageCard,
    "season": SeasonView,
    "tournament": TournamentView,
}


class Update(Model):
    """One event of your stream or a tournament's. `data` is as UPDATES gives, or a dict."""

    name: str
    data: Payload


class PlayerNews(Model):
    """`external_id` is set in what an app's webhook is told."""

    player_id: str
    external_id: str | None = None


class GameNews(PlayerNews):
    game_id: str
    version: int
    status: str
    seat: int


class TurnNews(GameNews):
    turn: int
    deadline: datetime | None


class StallNews(TurnNews):
    stalls_at: datetime


class ResultNews(GameNews):
    winner: int | None
    place: int | None


class SeatLostNews(GameNews):
    because: str
    place: int


class SearchNews(PlayerNews):
    ticket_id: str


class InvitationNews(PlayerNews):
    game_id: str
    from_player_id: str


class RemovalNews(PlayerNews):
    game_id: str


class TournamentNews(PlayerNews):
    tournament_id: str
    status: str


class RoundNews(TournamentNews):
    round: int
    game_id: str


class WithdrawalNews(TournamentNews):
    because: str


class KnockoutNews(TournamentNews):
    round: int


class EditNews(TournamentNews):
    changed: list[str]


class FinalNews(TournamentNews):
    rank: int | None


class SeasonNews(PlayerNews):
    season_id: str
    club_id: str


class EveningNews(SeasonNews):
    tournament_id: str
    starts_at: datetime


class ClubNews(PlayerNews):
    club_id: str


class ClubRequestNews(ClubNews):
    applicant_id: str


class TrialNews(PlayerNews):
    webhook_id: str


class SeatedMember(Model):
    player_id: str
    external_id: str | None
    seat: int | None


class LogNews(Model):
    game_id: str
    event: LogEntry
    members: list[SeatedMember]


NEWS: dict[str, type[Model]] = {
    "game_started": GameNews,
    "your_turn": TurnNews,
    "deadline_near": TurnNews,
    "stall_warning": StallNews,
    "seat_lost": SeatLostNews,
    "game_over": ResultNews,
    "invitation": InvitationNews,
    "removed": RemovalNews,
    "search_expired": SearchNews,
    "tournament_invitation": TournamentNews,
    "tournament_round": RoundNews,
    "tournament_withdrawn": WithdrawalNews,
    "knocked_out": KnockoutNews,
    "tournament_over": FinalNews,
    "tournament_edited": EditNews,
    "season_reminder": EveningNews,
    "season_paused": SeasonNews,
    "club_invitation": ClubNews,
    "club_request": ClubRequestNews,
    "club_admitted": ClubNews,
    "club_removed": ClubNews,
    "game_event": LogNews,
    "test": TrialNews,
}


class Notice(Model):
    """One message to a webhook. `data` is as NEWS gives, or a dict for a new type."""

    id: str
    type: str
    timestamp: datetime
    data: Payload


class WebhookCard(Model):
    id: str
    url: str
    events: list[str]
    created_at: datetime
    last_delivered_at: datetime | None
    disabled_at: datetime | None
    disabled_reason: str | None
    disabled_because: dict[str, Any] | None


class NewWebhook(WebhookCard):
    secret: str


class WebhookDelivery(Model):
    id: str
    type: str
    data: dict[str, Any]
    status: str
    created_at: datetime
    attempts: int
    attempted_at: datetime | None
    next_attempt_at: datetime | None
    result: str | None
    result_reason: dict[str, Any] | None
