"""The base of every request body and query."""

from collections.abc import Mapping
from typing import Any, Self, get_args

from django.http import QueryDict
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from languages.messages import Message, because
from liarsdice_server.http import faults
from liarsdice_server.problems import invalid

# A null or an empty string counts as left out, unless the field's type is annotated with these.
KEEPS_NULL, KEEPS_BLANK = "keeps null", "keeps blank"


class FieldErrors(ValueError):
    """Raised by a validator of a whole object, to say which of its fields are at fault."""

    def __init__(self, messages: Mapping[str, Message]) -> None:
        self.messages = messages


class Input(BaseModel):
    """A Pydantic model that refuses unknown fields, and takes a null as a field left out."""

    # Validators are built on first use, so that a command that serves no request starts sooner.
    model_config = ConfigDict(frozen=True, defer_build=True)

    @classmethod
    def fields_by_name(cls) -> dict[str, FieldInfo]:
        """Return the fields under the names that clients use."""
        return {field.alias or name: field for name, field in cls.model_fields.items()}

    @classmethod
    def parse(cls, data: Mapping[str, Any]) -> Self:
        """Validate the data, or raise a 400 that names each field at fault."""
        try:
            return cls.model_validate(data)
        except ValidationError as failure:
            errors = [_messages_by_field(error) for error in failure.errors()]
            raise invalid({name: said for each in errors for name, said in each.items()}) from None

    @classmethod
    def parse_query(cls, query: QueryDict) -> Self:
        """Validate a query string. Unknown parameters, such as cache busters, are ignored."""
        fields = cls.fields_by_name()
        known = [name for name in query if name in fields and query[name]]
        if repeated := [name for name in known if len(set(query.getlist(name))) > 1]:
            raise invalid({name: [faults.GIVEN_TWICE] for name in repeated})
        return cls.parse({name: query[name] for name in known})

    def given(self) -> dict[str, Any]:
        """Return the fields that the request has, with no defaults filled in."""
        return {name: value for name, value in self if name in self.model_fields_set}

    @model_validator(mode="before")
    @classmethod
    def _check_names(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            raise ValueError(faults.NOT_AN_OBJECT)
        fields = cls.fields_by_name()
        if unknown := [name for name in data if name not in fields]:
            raise FieldErrors(dict.fromkeys(unknown, _unknown_field(list(fields))))
        return {name: value for name, value in data.items() if not _left_out(fields[name], value)}


class Nothing(Input):
    """The body of a request that needs no field."""


def has_mark(field: FieldInfo, mark: str) -> bool:
    """Say whether the field's type has the mark, as it stands or inside `... | None`."""
    inner = (getattr(member, "__metadata__", ()) for member in get_args(field.annotation))
    return any(mark in marks for marks in (field.metadata, *inner))


def _left_out(field: FieldInfo, value: Any) -> bool:
    if value is None:
        return not has_mark(field, KEEPS_NULL)
    return value == "" and not has_mark(field, KEEPS_BLANK)


def _unknown_field(fields: list[str]) -> Message:
    if not fields:
        return because("takes_no_fields", "Unknown field. This takes none.")
    return because("unknown_field", "Unknown field. The fields are: {fields}.", fields=fields)


def _messages_by_field(error: ErrorDetails) -> dict[str, list[Message]]:
    # A fault in an item of a list is reported under the list's name.
    path = [part for part in error["loc"] if isinstance(part, str)]
    if isinstance(cause := error.get("ctx", {}).get("error"), FieldErrors):
        return {".".join([*path, name]): [said] for name, said in cause.messages.items()}
    return {".".join(path) or "body": faults.from_pydantic(error)}
