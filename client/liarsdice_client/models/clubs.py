"""Clubs and their members."""

from datetime import datetime
from typing import Any

from liarsdice_client.models.base import Model
from liarsdice_client.models.players import PlayerCard
from liarsdice_client.models.rules import Clock, ResolvedRules
from liarsdice_client.models.tournaments import TournamentSummary


class ClubPart(Model):
    """Your part in one. `role` is None unless you are a member."""

    role: str | None
    invited: bool
    requested: bool


class ClubSummary(Model):
    id: str
    name: str
    description: str
    visibility: str
    approval: bool
    rules: ResolvedRules
    house_rules: list[str]
    clock: Clock
    members: int
    invite_code: str | None
    created_at: datetime
    you: ClubPart | None


class ClubView(ClubSummary):
    next_tournament: TournamentSummary | None
    requests: int | None
    refusal: str | None
    refusal_reason: dict[str, Any] | None


class ClubMember(Model):
    player: PlayerCard
    role: str
    joined_at: datetime


class ClubAdmission(Model):
    """Somebody who is invited, has declined, has asked to join, or is barred."""

    player: PlayerCard
    status: str
    created_at: datetime


class ClubWin(Model):
    """`name` is the tournament's."""

    player: PlayerCard
    tournament_id: str
    name: str
    season_id: str | None
    ended_at: datetime
