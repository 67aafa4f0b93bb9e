"""A club's seasons, with their evenings and tables."""

from datetime import datetime
from typing import Any

from liarsdice_client.models.base import Model
from liarsdice_client.models.players import PlayerCard
from liarsdice_client.models.rules import ResolvedRules


class SeasonEvent(Model):
    """One evening. To enter it, join its tournament."""

    number: int
    name: str
    starts_at: datetime
    local_starts_at: str
    tournament_id: str | None
    status: str
    cancelled_because: str | None
    extra: bool
    moved: bool
    entered: bool


class SeasonSummary(Model):
    id: str
    club_id: str
    name: str
    status: str
    first_at: str
    time_zone: str
    every_days: int
    best: int | None
    next_event: SeasonEvent | None
    winners: list[PlayerCard]
    created_at: datetime
    ended_at: datetime | None


class EventSettings(Model):
    name: str | None
    description: str
    format: str
    rounds: int
    table_size: int
    advance: int
    rules: ResolvedRules
    clock: dict[str, Any]
    break_seconds: int
    max_players: int
    rated: bool
    allow_programs: bool


class SeasonPart(Model):
    organiser: bool
    calendar_url: str
    club_calendar_url: str


class SeasonView(SeasonSummary):
    club_name: str
    tournament: EventSettings
    events: list[SeasonEvent]
    takes_events: bool
    you: SeasonPart | None


class EveningResult(Model):
    number: int
    tournament_id: str
    points: float
    dropped: bool
    provisional: bool


class SeasonRow(Model):
    rank: int
    player: PlayerCard
    points: float
    results: list[EveningResult]
