"""Tournaments, their rounds and their standings."""

from datetime import datetime
from typing import Any

from liarsdice_client.models.base import Model
from liarsdice_client.models.players import PlayerCard
from liarsdice_client.models.rules import Clock, ResolvedRules


class TournamentPart(Model):
    """Your part in one. `game_id` is your table in this round."""

    organiser: bool
    invited: bool
    entered: bool
    withdrawn_because: str | None
    eliminated: bool
    game_id: str | None
    changed: list[str]
    final_rank: int | None


class TournamentSummary(Model):
    id: str
    name: str
    description: str
    club: str | None
    season: str | None
    organiser: PlayerCard
    status: str
    format: str
    rounds: int
    round: int
    table_size: int
    advance: int
    rules: ResolvedRules
    house_rules: list[str]
    clock: Clock
    break_seconds: int
    visibility: str
    invite_code: str | None
    max_players: int
    entrants: int
    rated: bool
    allow_programs: bool
    takes_entries: bool
    cancelled_because: str | None
    created_at: datetime
    paused: bool
    starts_at: datetime | None
    started_at: datetime | None
    next_round_at: datetime | None
    longest_seconds: int
    ends_by: datetime | None
    ended_at: datetime | None
    you: TournamentPart | None

    @property
    def over(self) -> bool:
        return self.ended_at is not None


class TournamentView(TournamentSummary):
    tables_playing: int
    refusal: str | None
    refusal_reason: dict[str, Any] | None
    club_name: str | None
    season_name: str | None
    bot_levels: list[str]


class TournamentInvitation(Model):
    player: PlayerCard
    status: str
    created_at: datetime


class CoOrganiserCard(Model):
    player: PlayerCard
    created_at: datetime


class InvitationsSent(Model):
    invited: list[str]
    already: list[str]
    unknown: list[str]
    refused: list[str]


class TableResult(Model):
    dice_count: int
    lives: int | None
    place: int | None
    points: float | None
    absent_because: str | None


class RoundTable(Model):
    number: int
    game_id: str
    status: str
    players: list[PlayerCard]
    results: list[TableResult]


class Walkover(Model):
    number: int
    player: PlayerCard
    points: float


class TournamentRound(Model):
    number: int
    tables: list[RoundTable]
    walkovers: list[Walkover]
    last_table: int


class StandingsRow(Model):
    rank: int
    player: PlayerCard
    points: float
    opponents_points: float
    wins: int
    withdrawn: bool
    withdrawn_because: str | None
    eliminated: bool
    last_round: int
    on_podium: bool


class TournamentResult(Model):
    id: str
    name: str
    format: str
    ended_at: datetime
    entrants: int
    rank: int
    points: float
    wins: int
    withdrawn_because: str | None
    on_podium: bool
