"""What an organiser may choose when making or editing a season."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from clubs.models.club import MAX_NAME_LENGTH
from clubs.models.season import MAX_EVENTS, MAX_EVERY_DAYS
from languages.messages import because
from liarsdice_server.http.field_types import Line, Number, read_text
from liarsdice_server.http.inputs import KEEPS_NULL, Input
from liarsdice_server.http.moments import read_moment
from players.api.time_fields import TimeZone
from tournaments.api.choices import TournamentSettings

YEARS = range(2000, 3000)


def _read_local(value: object) -> datetime:
    local = read_moment(read_text(value), local=True)
    if local.year not in YEARS:
        raise ValueError(because("time_out_of_range", "Datetime value out of range."))
    return local.replace(microsecond=0)


LocalTime = Annotated[datetime, BeforeValidator(_read_local, json_schema_input_type=str)]
EveryDays = Annotated[Number, Field(ge=1, le=MAX_EVERY_DAYS)]
Events = Annotated[Number, Field(ge=1, le=MAX_EVENTS)]
FIRST_AT = "The first evening, on the clocks of `time_zone`: `2027-03-04T19:30`."


class EventChoices(TournamentSettings):
    """The settings of each event. It has the club's rules and clock unless you give others."""

    name: Line | None = Field(
        None,
        max_length=MAX_NAME_LENGTH,
        description="The season's by default. Each event adds its number.",
    )


class _SeasonChoices(Input):
    best: Annotated[Events | None, KEEPS_NULL] = Field(
        None, description="How many of a player's results count. With null, all do."
    )
    tournament: EventChoices = EventChoices.model_construct()


class NewSeason(_SeasonChoices):
    name: Line = Field(max_length=MAX_NAME_LENGTH)
    first_at: LocalTime = Field(description=FIRST_AT)
    time_zone: TimeZone = Field(description="An IANA name, such as `Europe/Paris`.")
    every_days: EveryDays = 7
    events: Events = 8

    def chosen(self) -> dict[str, Any]:
        return {name: value for name, value in self if name not in ("events", "tournament")}


class SeasonChanges(_SeasonChoices):
    """What is left out stays as it is. Evenings that have started keep their time and settings."""

    name: Line | None = Field(None, max_length=MAX_NAME_LENGTH)
    first_at: LocalTime | None = Field(None, description=f"{FIRST_AT} It may be in the past.")
    time_zone: TimeZone | None = None
    every_days: EveryDays | None = None
    events: Events | None = Field(None, description="Not counting extra evenings.")

    def chosen(self) -> dict[str, Any]:
        return {k: value for k, value in self.given().items() if k not in ("events", "tournament")}


class EveningTime(Input):
    starts_at: LocalTime = Field(
        description="On the clocks of the season's `time_zone`, unless it names an offset."
    )
