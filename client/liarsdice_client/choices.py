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


class NewTournament(Terms, total=False):
    format: str
    rounds: int
    table_size: int
    advance: int
    break_seconds: int
    starts_at: datetime | None
    max_players: int
    description: str
    club: str
    season: str


class TournamentChange(NewTournament, total=False):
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
