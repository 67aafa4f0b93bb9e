"""A table's `metadata`: a few short strings, by which its maker knows it again."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import BeforeValidator, WithJsonSchema

from languages.messages import Message, because
from liarsdice_server.http.faults import NOT_TEXT
from liarsdice_server.http.inputs import FieldErrors

MOST_KEYS, LONGEST_KEY, LONGEST_VALUE = 20, 40, 200
LIMITS = (
    f"Up to {MOST_KEYS} keys of 1 to {LONGEST_KEY} characters, each with text of up to"
    f" {LONGEST_VALUE}."
)

SCHEMA = {
    "type": "object",
    "maxProperties": MOST_KEYS,
    "additionalProperties": {"type": "string", "maxLength": LONGEST_VALUE},
}


def _read(data: object) -> dict[str, str]:
    if not isinstance(data, Mapping):
        raise ValueError(
            because(
                "metadata_not_an_object",
                "Must be an object, such as {example}.",
                example='{"room": "lounge"}',
            )
        )
    if len(data) > MOST_KEYS:
        raise ValueError(
            because("too_many_metadata_keys", "Use at most {max} keys.", max=MOST_KEYS)
        )
    if not all(0 < len(key) <= LONGEST_KEY for key in data):
        raise ValueError(
            because("metadata_key_length", "Give each key 1 to {max} characters.", max=LONGEST_KEY)
        )
    given = {key: value for key, value in data.items() if value is not None}
    if faults := {key: fault for key, value in given.items() if (fault := _fault(value))}:
        raise FieldErrors(faults)
    return given


def _fault(value: object) -> Message | None:
    if not isinstance(value, str):
        return NOT_TEXT
    return (
        because("metadata_value_too_long", "Use at most {max} characters.", max=LONGEST_VALUE)
        if len(value) > LONGEST_VALUE
        else None
    )


Metadata = Annotated[dict[str, str], BeforeValidator(_read), WithJsonSchema(SCHEMA)]
