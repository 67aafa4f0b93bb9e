"""A time zone and quiet hours, as people type them."""

import re
import unicodedata
import zoneinfo
from datetime import time, timedelta
from functools import cache
from typing import Any

from rest_framework import serializers

from liarsdice_server.http.fields import Strict, Text
from players import quiet_hours

TIME_OF_DAY = re.compile(
    r"([0-9]{1,2})(?:[:.h]?([0-9]{2})(?::00(?:\.0+)?)?)? ?(?:h|([ap])\.?m\.?)?"
)


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in zoneinfo.available_timezones() - {"localtime"}}


class TimeZone(Text):
    def to_internal_value(self, data: Any) -> str:
        name = _zones().get("_".join(super().to_internal_value(data).lower().split()))
        if name is None:
            raise serializers.ValidationError("Must be an IANA time zone, such as Europe/Paris.")
        return name


class TimeOfDay(Text):
    def to_internal_value(self, data: Any) -> str:
        fault = serializers.ValidationError("Must be a time of day in whole minutes, like 07:00.")
        text = unicodedata.normalize("NFKC", super().to_internal_value(data))
        found = TIME_OF_DAY.fullmatch(" ".join(text.lower().split()))
        if not found:
            raise fault
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if minute > 59 or not (1 <= hour <= 12 if half else (hour, minute) <= (24, 0)):
            raise fault
        hour = hour % 12 + 12 * (half == "p") if half else hour % 24
        return f"{hour:02}:{minute:02}"


class QuietHoursChoice(Strict):
    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        return {"from": TimeOfDay(), "to": TimeOfDay()}

    def validate(self, attrs: dict[str, str]) -> tuple[time, time]:
        start, end = time.fromisoformat(attrs["from"]), time.fromisoformat(attrs["to"])
        if start == end:
            raise serializers.ValidationError("Give two different times, or null for none.")
        if quiet_hours.length(start, end) > quiet_hours.LONGEST:
            most = quiet_hours.LONGEST // timedelta(hours=1)
            raise serializers.ValidationError(f"Choose at most {most} hours a day.")
        return start, end
