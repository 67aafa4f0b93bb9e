"""The shapes of the API's answers about seasons."""

from datetime import datetime
from typing import Annotated, Any, TypedDict
from uuid import UUID

from games.selectors.shapes import ResolvedRules
from players.selectors import PlayerCard


class SeasonEvent(TypedDict):
    number: Annotated[int, "Never changes. An extra evening takes the next, whatever its date."]
    name: str
    starts_at: datetime
    local_starts_at: Annotated[str, "On the clocks of the season's `time_zone`."]
    tournament_id: Annotated[UUID | None, "The next to come has one, unless the season is paused."]
    status: Annotated[str, "`scheduled` until it has a tournament, and then the tournament's."]
    cancelled_because: Annotated[str | None, "As in a tournament, or `paused`."]
    extra: Annotated[bool, "It is no part of the pattern."]
    moved: bool
    entered: Annotated[bool, "You are in its tournament."]


class SeasonSummary(TypedDict):
    id: UUID
    club_id: UUID
    name: str
    status: Annotated[str, "`active`, `finished`, or `paused` if nobody has been attending."]
    first_at: Annotated[str, "A date and time on the clocks of `time_zone`."]
    time_zone: str
    every_days: int
    best: Annotated[int | None, "How many of a player's results count. Null if all do."]
    next_event: SeasonEvent | None
    winners: Annotated[list[PlayerCard], "Once it has finished: all who share first place."]
    created_at: datetime
    ended_at: datetime | None


class EventSettings(TypedDict):
    """What each event is made with."""

    name: Annotated[str | None, "Null if events are named after the season."]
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


class SeasonPart(TypedDict):
    """What a member has of a season."""

    organiser: bool
    calendar_url: Annotated[str, "Your secret address of its dates, which needs no token."]
    club_calendar_url: Annotated[str, "The same, for all of the club's seasons."]


class SeasonView(SeasonSummary):
    club_name: str
    tournament: EventSettings
    events: Annotated[list[SeasonEvent], "By date."]
    takes_events: Annotated[bool, "False once an organiser has ended it."]
    you: Annotated[SeasonPart | None, "Null unless you are in the club."]


class EveningResult(TypedDict):
    number: Annotated[int, "Of the season's event."]
    tournament_id: UUID
    points: Annotated[float, "Between 0 and 100."]
    dropped: Annotated[bool, "It is not among the player's best, so it is left out of the total."]
    provisional: Annotated[bool, "The evening is still being played."]


class SeasonRow(TypedDict):
    rank: Annotated[int, "Shared by players whose results are all the same."]
    player: PlayerCard
    points: float
    results: Annotated[list[EveningResult], "For each evening that they played, by date."]
