"""A table's `metadata`: a few short strings, by which its maker knows it again."""

from collections.abc import Mapping
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

MOST_KEYS, LONGEST_KEY, LONGEST_VALUE = 20, 40, 200
LIMITS = (
    f"Up to {MOST_KEYS} keys of 1 to {LONGEST_KEY} characters, each with text of up to"
    f" {LONGEST_VALUE}."
)

Pairs = tuple[tuple[str, str], ...]


@extend_schema_field(
    {
        "type": "object",
        "maxProperties": MOST_KEYS,
        "additionalProperties": {"type": "string", "maxLength": LONGEST_VALUE},
    }
)
class Metadata(serializers.Field[Pairs, Any, Any, Any]):
    """Sorted, so that a retry is the same request in whatever order it lists them."""

    def to_internal_value(self, data: Any) -> Pairs:
        if not isinstance(data, Mapping):
            raise serializers.ValidationError('Must be an object, such as {"room": "lounge"}.')
        if len(data) > MOST_KEYS:
            raise serializers.ValidationError(f"Use at most {MOST_KEYS} keys.")
        if not all(0 < len(key) <= LONGEST_KEY for key in data):
            raise serializers.ValidationError(f"Give each key 1 to {LONGEST_KEY} characters.")
        given = {key: value for key, value in data.items() if value is not None}
        if faults := {key: [fault] for key, value in given.items() if (fault := _fault(value))}:
            raise serializers.ValidationError(faults)
        return tuple(sorted(given.items()))


def _fault(value: object) -> str | None:
    if not isinstance(value, str):
        return "Must be text, in quotes."
    return f"Use at most {LONGEST_VALUE} characters." if len(value) > LONGEST_VALUE else None
