"""JSON Schema for the OpenAPI document: of answers' TypedDicts, and of requests' models.

Pydantic describes the models. It cannot read `typing.TypedDict` before Python 3.12.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)
from uuid import UUID

from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from liarsdice_server.http.inputs import KEEPS_NULL, Input, has_mark

Schema = dict[str, Any]

REFERENCE = "#/components/schemas/{model}"

SCALARS: Mapping[Any, Schema] = {
    Any: {},
    NoneType: {"type": "null"},
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number"},
    str: {"type": "string"},
    UUID: {"type": "string"},
    date: {"type": "string", "format": "date"},
    datetime: {"type": "string", "format": "date-time"},
}

# Every named shape met so far, for the document's components.
components: dict[str, Schema] = {}
# Shapes that the document describes more closely than their TypedDict does.
refined: dict[Any, "Named"] = {}


def schema_of(hint: Any, item: Any = None) -> Schema:
    """Return the schema of a type. `item` replaces the type variable of a generic one."""
    origin, arguments = get_origin(hint), get_args(hint)
    if isinstance(hint, TypeVar):
        return schema_of(item)
    if origin is NotRequired:
        return schema_of(arguments[0], item)
    if origin is Annotated:
        note = arguments[1]
        return schema_of(arguments[0], item) | (
            {"description": note} if isinstance(note, str) else note
        )
    if origin in (Union, UnionType):
        return {"anyOf": [schema_of(member, item) for member in arguments]}
    if origin is Literal:
        return {"type": "string", "enum": list(arguments)}
    if origin is list:
        return {"type": "array", "items": schema_of(arguments[0], item)}
    if origin is dict:
        return {"type": "object", "additionalProperties": schema_of(arguments[1], item) or True}
    if is_typeddict(origin):
        inner = schema_of(arguments[0])["$ref"].rpartition("/")[2]
        return register(inner + origin.__name__, describe(origin, arguments[0]))
    if is_typeddict(hint):
        return schema_of(refined[hint]) if hint in refined else dict(_reference_to(hint))
    if isinstance(hint, Named):
        return register(hint.name, hint.build())
    return dict(SCALARS[hint])


@cache
def _reference_to(shape: Any) -> Schema:
    return register(shape.__name__, describe(shape))


@dataclass(frozen=True)
class Named:
    """A component whose schema is more than a TypedDict can say."""

    name: str
    build: Callable[[], Schema]


def tagged(name: str, *members: Any) -> Named:
    """Describe a union of shapes that are told apart by `type`."""

    def build() -> Schema:
        mapping = {
            get_args(get_type_hints(member)["type"])[0]: schema_of(member)["$ref"]
            for member in members
        }
        return told_apart_by("type", mapping)

    return Named(name, build)


def told_apart_by(field: str, references: dict[str, str]) -> Schema:
    """Describe a union, given the member that goes with each value of a field."""
    return {
        "oneOf": [{"$ref": reference} for reference in dict.fromkeys(references.values())],
        "discriminator": {"propertyName": field, "mapping": references},
    }


def register(name: str, schema: Schema) -> Schema:
    if components.setdefault(name, schema) != schema:
        raise ValueError(f"Two different shapes are both named {name}.")
    return {"$ref": REFERENCE.format(model=name)}


def describe(shape: Any, item: Any = None) -> Schema:
    """Return the schema of a TypedDict itself, and not a reference to it."""
    fields = get_type_hints(shape, include_extras=True)
    schema: Schema = {
        "type": "object",
        "properties": {field: schema_of(hint, item) for field, hint in fields.items()},
        "required": [field for field in fields if field in shape.__required_keys__],
    }
    if shape.__doc__:
        schema["description"] = inspect.cleandoc(shape.__doc__)
    return schema


def input_schema(model: type[Input]) -> Schema:
    """Return the schema of a body or query, and register those of the models inside it."""
    schema = model.model_json_schema(ref_template=REFERENCE, schema_generator=_InputSchemas)
    for name, inner in schema.pop("$defs", {}).items():
        register(name, inner)
    return schema


class _InputSchemas(GenerateJsonSchema):
    """Leaves out titles and needless nulls, from which generated clients would take their names."""

    def sort(self, value: Schema, parent_key: str | None = None) -> Schema:
        return value

    def generate_inner(self, schema: Any) -> Schema:
        # On a type with a validator of its own, Pydantic gives bounds under its own names.
        names = {"ge": "minimum", "le": "maximum"}
        return {names.get(key, key): value for key, value in super().generate_inner(schema).items()}

    def literal_schema(self, schema: core_schema.LiteralSchema) -> Schema:
        return {"type": "string", "enum": schema["expected"]}

    def model_schema(self, schema: core_schema.ModelSchema) -> Schema:
        described = super().model_schema(schema)
        del described["title"]
        for name, field in schema["cls"].fields_by_name().items():
            entry = described["properties"][name]
            entry.pop("title", None)
            if not isinstance(field.default, bool | int | str):
                entry.pop("default", None)
            if {"type": "null"} in entry.get("anyOf", ()) and not has_mark(field, KEEPS_NULL):
                entry.update(entry.pop("anyOf")[0])
        return described
