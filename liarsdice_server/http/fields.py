"""Serializers and fields that are lenient about spelling and strict about meaning."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from liarsdice_server.http.moments import read_moment
from liarsdice_server.http.parsing import read_body
from liarsdice_server.problems import invalid

WHOLE = re.compile(r"([+-]?\d{1,400})(\.0*)?")
# Two in some countries, and two thousand in others.
AMBIGUOUS_NUMBER = re.compile(r"[+-]?(?!0[.,])\d{1,3}[.,]\d{3}")
WITH_SEPARATORS = re.compile(r"[+-]?\d+(?:[.,'\u2019_ ]\d+)+")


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


def read_whole_number(text: str) -> int:
    """Raises ValueError, with a message for whoever typed it."""
    # Digits of any script are read, but a superscript or a fraction is not made into one.
    typed = "".join(c if c.isnumeric() else unicodedata.normalize("NFKC", c) for c in text).strip()
    if AMBIGUOUS_NUMBER.fullmatch(typed):
        raise ValueError(
            f"{typed} means different numbers in different countries."
            f" Write a whole number in digits alone, such as {re.sub('[.,]', '', typed)}."
        )
    if found := WHOLE.fullmatch(typed):
        return int(found[1])
    if WITH_SEPARATORS.fullmatch(typed):
        raise ValueError("Must be a whole number in digits alone, with no decimals or separators.")
    raise ValueError("Must be a whole number, such as 4.")


class WholeNumber(serializers.IntegerField):
    """Takes 4, 4.0 and "4"; refuses true, 4.5, "2.000" and "1_0"."""

    def to_internal_value(self, data: Any) -> int:
        if type(data) is int or (type(data) is float and data.is_integer()):
            return int(data)
        try:
            return read_whole_number(str(data))
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from None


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
    """A date, year first, with a time and its zone; or Unix time."""

    def __init__(self, *, utc_by_default: bool = False, **kwargs: Any) -> None:
        """With `utc_by_default`, the zone may be left out, and so may the time of day."""
        super().__init__(**kwargs)
        self.utc_by_default = utc_by_default

    def to_internal_value(self, value: Any) -> datetime:
        if not isinstance(value, str):
            raise serializers.ValidationError("Must be a time in quotes: 2027-03-01T19:00:00Z.")
        try:
            moment = read_moment(value, utc_by_default=self.utc_by_default)
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from None
        return self.enforce_timezone(moment)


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
