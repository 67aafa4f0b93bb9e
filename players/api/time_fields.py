"""A time zone and quiet hours, as people type them."""

import re
import unicodedata
import zoneinfo
from datetime import time, timedelta
from functools import cache
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from languages.messages import because
from liarsdice_server.http.field_types import Text, read_text
from liarsdice_server.http.inputs import KEEPS_BLANK, Input
from players import quiet_hours

TIME_OF_DAY = re.compile(
    r"([0-9]{1,2})(?:[:.h]?([0-9]{2})(?::00(?:\.0+)?)?)? ?(?:h|([ap])\.?m\.?)?"
)


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in zoneinfo.available_timezones() - {"localtime"}}


def _zone_named(text: str) -> str:
    name = _zones().get("_".join(text.lower().split()))
    if name is None:
        raise ValueError(
            because("unknown_time_zone", "Must be an IANA time zone, such as Europe/Paris.")
        )
    return name


def _read_time_of_day(value: object) -> time:
    fault = ValueError(
        because("not_a_time_of_day", "Must be a time of day in whole minutes, like 07:00.")
    )
    text = unicodedata.normalize("NFKC", read_text(value))
    found = TIME_OF_DAY.fullmatch(" ".join(text.lower().split()))
    if not found:
        raise fault
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if minute > 59 or not (1 <= hour <= 12 if half else (hour, minute) <= (24, 0)):
        raise fault
    return time(hour % 12 + 12 * (half == "p") if half else hour % 24, minute)


TimeZone = Annotated[Text, AfterValidator(_zone_named)]
TimeOfDay = Annotated[
    time, BeforeValidator(_read_time_of_day, json_schema_input_type=str), KEEPS_BLANK
]


class QuietHoursChoice(Input):
    start: TimeOfDay = Field(alias="from")
    end: TimeOfDay = Field(alias="to")

    @model_validator(mode="after")
    def _check_length(self) -> Self:
        if self.start == self.end:
            raise ValueError(
                because("quiet_hours_empty", "Give two different times, or null for none.")
            )
        if quiet_hours.length(self.start, self.end) > quiet_hours.LONGEST:
            most = quiet_hours.LONGEST // timedelta(hours=1)
            raise ValueError(
                because("quiet_hours_too_long", "Choose at most {most} hours a day.", most=most)
            )
        return self
