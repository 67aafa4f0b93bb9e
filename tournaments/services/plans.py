"""What an organiser chooses, and how that becomes a tournament's fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from games.engine.rules import CLASSIC, Rules, as_data
from games.models import Visibility
from games.models.game import DEFAULT_MISSED, DEFAULT_TURN_SECONDS, MAX_GAME_SECONDS
from games.services.clock import QUICK_TURN_SECONDS
from languages.messages import because
from liarsdice_server import timekeeping
from liarsdice_server.problems import invalid
from tournaments import clubs
from tournaments.models import MAX_PLAYERS, Format, Tournament
from tournaments.selectors.access import MEMBERS_ONLY

FURTHEST_START = timedelta(days=366)
LIVE_BREAK_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Plan:
    """Each field is the tournament's field of the same name."""

    name: str
    description: str = ""
    club_id: UUID | None = None
    season_id: UUID | None = None
    format: str = Format.SWISS
    rounds: int = 3
    table_size: int = 4
    advance: int = 1
    rules: Rules = CLASSIC
    clock: Mapping[str, Any] = field(default_factory=dict)
    break_seconds: int | None = None
    visibility: str = Visibility.PRIVATE
    starts_at: datetime | None = None
    max_players: int = MAX_PLAYERS
    rated: bool = False
    allow_programs: bool = True


def for_club(club_id: UUID, name: str) -> Plan:
    """Return the plan that a club's tournaments start from."""
    club = clubs.by_id([club_id])[club_id]
    return Plan(name, club_id=club_id, rules=club.rules, clock=club.clock)


def of(tournament: Tournament) -> Plan:
    """Return a tournament's plan. Times that suit its clock are left out, to follow a new one."""
    chosen = {each.name: getattr(tournament, each.name) for each in fields(Plan)}
    clock = dict(tournament.clock)
    if clock["game_seconds"] == default_game_seconds(clock["turn_seconds"], tournament.table_size):
        del clock["game_seconds"]
    if tournament.break_seconds == _default_break(clock["turn_seconds"]):
        del chosen["break_seconds"]
    chosen.update(rules=Rules(**tournament.rules), clock=clock)
    return Plan(**chosen)


def default_game_seconds(turn_seconds: int, table_size: int) -> int:
    """Return a time limit that suits people who use 1/4 of a live clock or 1/6 of a slow one."""
    turns = table_size * (10 if turn_seconds < QUICK_TURN_SECONDS else 5)
    return min(max(turn_seconds * turns, 300), MAX_GAME_SECONDS)


def _default_break(turn_seconds: int) -> int:
    return LIVE_BREAK_SECONDS if turn_seconds < QUICK_TURN_SECONDS else 0


def as_fields(plan: Plan) -> dict[str, Any]:
    """Return the plan as it is stored, with its defaults filled in. Refuse one that cannot be."""
    if plan.advance >= plan.table_size:
        too_many = because(
            "too_many_advance", "Must be under {table_size}, so that someone goes out."
        )
        raise invalid({"advance": [too_many(table_size=plan.table_size)]})
    if plan.club_id and plan.visibility == Visibility.PUBLIC:
        raise invalid({"visibility": [MEMBERS_ONLY]})
    turn = plan.clock.get("turn_seconds", DEFAULT_TURN_SECONDS)
    usual = {"max_missed": DEFAULT_MISSED, "bank_seconds": 0, "quiet_hours": True}
    limit = plan.clock.get("game_seconds") or default_game_seconds(turn, plan.table_size)
    return {
        **{each.name: getattr(plan, each.name) for each in fields(Plan)},
        "rules": as_data(plan.rules),
        "clock": {**usual, **plan.clock, "turn_seconds": turn, "game_seconds": limit},
        "break_seconds": _default_break(turn) if plan.break_seconds is None else plan.break_seconds,
    }


def check_start(starts_at: datetime | None) -> None:
    now = timekeeping.now()
    if starts_at and not now < starts_at <= now + FURTHEST_START:
        when = because("start_out_of_range", "Must be in the future, and within a year.")
        raise invalid({"starts_at": [when]})
