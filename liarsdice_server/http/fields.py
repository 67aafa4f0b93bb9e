"""Serializers and fields that are lenient about spelling and strict about meaning."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache
from typing import Any, ClassVar

from rest_framework import serializers
from rest_framework.request import Request

from liarsdice_server.http.parsing import read_body
from liarsdice_server.problems import invalid

WHOLE = re.compile(r"([+-]?\d{1,400})(\.0*)?")

# Seconds or milliseconds.
UNIX_TIME = re.compile(r"(\d{10})(?:\.(\d+)|(\d{3}))?", re.ASCII)
# An offset may have a space for its sign, which is what an unescaped + in a URL becomes.
DATE = re.compile(
    r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:(?: ?T ?| )(\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?)"
    r"(?: ?(?:Z|UTC|GMT))?(?:(?: ?([+-])| )(\d\d(?::?\d\d)?))?)?(?: ?(?:Z|UTC))?"
)


class Strict(serializers.Serializer[Any]):
    """Refuses unknown fields. A null, or a blank where no text is wanted, counts as left out."""

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            raise serializers.ValidationError({"non_field_errors": ["Must be an object."]})
        fields = self.fields
        if unknown := [name for name in data if name not in fields]:
            advice = f"The fields are: {', '.join(fields)}." if fields else "This takes none."
            raise serializers.ValidationError({n: [f"Unknown field. {advice}"] for n in unknown})
        given = {name: value for name, value in data.items() if not _blank(fields[name], value)}
        return super().to_internal_value(given)


def _blank(field: serializers.Field[Any, Any, Any, Any], value: Any) -> bool:
    if value is None:
        return not field.allow_null
    return value == "" and not isinstance(field, serializers.CharField)


class Nothing(Strict):
    """The body of a request that needs no field."""


class WholeNumber(serializers.IntegerField):
    """Takes 4, 4.0 and "4"; refuses true, 4.5 and "1_0"."""

    def to_internal_value(self, data: Any) -> int:
        if type(data) is int or (type(data) is float and data.is_integer()):
            return int(data)
        if isinstance(data, str) and (found := WHOLE.fullmatch(data.strip())):
            return int(found[1])
        raise serializers.ValidationError("Must be a whole number, such as 4.")


class Text(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            raise serializers.ValidationError("Must be text, in quotes.")
        return super().to_internal_value(data)


class Line(Text):
    """Text on one line, with no control characters to upset a header or a terminal."""

    def to_internal_value(self, data: Any) -> str:
        text = " ".join(super().to_internal_value(data).split())
        if re.search("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", text):
            raise serializers.ValidationError("Must not hold control characters.")
        return text


class Moment(serializers.DateTimeField):
    """A date, year first, with or without a time and a zone; or Unix time. UTC by default."""

    default_error_messages: ClassVar = {
        "invalid": "Write the year first, as in 2027-03-01 or 2027-03-01T19:00:00+01:00."
    }

    def to_internal_value(self, value: Any) -> datetime:
        if not isinstance(value, str):
            raise serializers.ValidationError("Must be a time in quotes: 2027-03-01T19:00:00Z.")
        typed = " ".join(unicodedata.normalize("NFKC", value).upper().strip("\"' ").split())
        if unix := UNIX_TIME.fullmatch(typed):
            return datetime.fromtimestamp(float(f"{unix[1]}.{unix[2] or unix[3] or 0}"), UTC)
        return super().to_internal_value(_as_iso(typed))


def _as_iso(typed: str) -> str:
    found = DATE.fullmatch(typed)
    if found is None:
        return typed
    year, month, day, time, sign, offset = found.groups()
    zone = f"{sign or '+'}{offset}" if offset else ""
    return f"{year}-{month:0>2}-{day:0>2}T{time or '00:00'}{zone}"


class Word(serializers.ChoiceField):
    """One of a few words, in any letter case, with any spaces around it."""

    def to_internal_value(self, data: Any) -> str:
        typed = unicodedata.normalize("NFKC", data) if isinstance(data, str) else ""
        word = re.sub("[ -]", "_", typed.strip().lower())
        if word not in self.choices:
            raise serializers.ValidationError(f"Must be one of: {', '.join(self.choices)}.")
        return word


class Words(serializers.ListField):
    """A list of such words; also one string of them, parted by spaces or commas."""

    def to_internal_value(self, data: Any) -> list[Any]:
        listed = data.replace(",", " ").split() if isinstance(data, str) else data
        return list(dict.fromkeys(super().to_internal_value(listed)))


@cache
def _shared(serializer: type[Strict]) -> Strict:
    """Making one copies every field, and `run_validation` keeps nothing between calls."""
    return serializer()


def parse(serializer: type[Strict], request: Request) -> dict[str, Any]:
    """The request's body, validated."""
    return validated(_shared(serializer), read_body(request._request))


def parse_query(serializer: type[Strict], request: Request) -> dict[str, Any]:
    """The request's query, validated. Unknown parameters, such as cache busters, are ignored."""
    query = request.query_params
    known = [name for name in query if name in serializer._declared_fields and query[name]]
    if repeated := [name for name in known if len(set(query.getlist(name))) > 1]:
        raise invalid({name: ["Given twice, with different values."] for name in repeated})
    return validated(_shared(serializer), {name: query[name] for name in known})


def validated(serializer: Strict, data: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return dict(serializer.run_validation(data))
    except serializers.ValidationError as error:
        raise invalid(_flatten(error.detail, "")) from None


def _flatten(detail: Any, path: str) -> dict[str, list[str]]:
    if not isinstance(detail, Mapping):
        return {path or "body": [str(message) for message in detail]}
    errors: dict[str, list[str]] = {}
    for name, inner in detail.items():
        own = name == "non_field_errors" or isinstance(name, int)
        inner = [inner] if isinstance(inner, str) else inner
        errors |= _flatten(inner, path if own else f"{path}.{name}" if path else name)
    return errors
