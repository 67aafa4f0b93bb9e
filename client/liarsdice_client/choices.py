"""The options that requests take, as plain dictionaries and keywords that a checker can read."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import TypedDict

# A list, or text as it is pasted from a spreadsheet or a chat.
Names = Sequence[str] | str
Moment = datetime | date | str
# A `preset` and house rules, by name. `Client.rules()` lists them with their values.
RuleChoices = Mapping[str, int | str]


class ClockChoices(TypedDict, total=False):
    turn_seconds: int
    max_missed: int
    bank_seconds: int
    game_seconds: int | None
    quiet_hours: bool


class Terms(TypedDict, total=False):
    """What tables and tournaments both take."""

    visibility: str
    rules: str | RuleChoices
    clock: ClockChoices
    rated: bool
    allow_programs: bool


class NewGame(Terms, total=False):
    max_seats: int
    allow_vacation: bool
    metadata: dict[str, str]
    sit: bool
    reserve: Names
    club: str


class TournamentSettings(Terms, total=False):
    format: str
    rounds: int
    table_size: int
    advance: int
    break_seconds: int
    max_players: int
    description: str


class NewTournament(TournamentSettings, total=False):
    starts_at: datetime | None
    club: str
    season: str


class TournamentChange(NewTournament, total=False):
    name: str


class EventChoices(TournamentSettings, total=False):
    name: str


class NewSeason(TypedDict, total=False):
    every_days: int
    events: int
    best: int | None
    tournament: EventChoices


class SeasonChanges(NewSeason, total=False):
    name: str
    first_at: datetime | str
    time_zone: str


class ClubSettings(TypedDict, total=False):
    description: str
    visibility: str
    approval: bool
    rules: str | RuleChoices
    clock: ClockChoices


class ClubChange(ClubSettings, total=False):
    name: str


class NewTicket(TypedDict, total=False):
    max_seats: int
    rules: str
    turn_seconds: int
    allow_vacation: bool


class LobbyFilters(TypedDict, total=False):
    preset: str
    max_seats: int
    turn_seconds: int
    min_turn_seconds: int
    max_turn_seconds: int


class GameFilters(TypedDict, total=False):
    """`opponent` is an id or a name."""

    opponent: str
    preset: str
    rated: bool
    ended_after: Moment
    ended_before: Moment


class AccountChange(TypedDict, total=False):
    username: str
    email: str | None
    mail: dict[str, bool]
    push: dict[str, bool]
    language: str | None
    time_zone: str
    quiet_hours: dict[str, str] | None
    automated: bool
    current_password: str
