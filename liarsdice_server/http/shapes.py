"""JSON Schema from the TypedDicts that answers are built with, so the two cannot drift apart."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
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

Schema = dict[str, Any]

SCALARS: Mapping[Any, Schema] = {
    Any: {},
    NoneType: {"type": "null"},
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number"},
    str: {"type": "string"},
    UUID: {"type": "string"},
    datetime: {"type": "string", "format": "date-time"},
}

# Every named shape met so far, for the document's components.
components: dict[str, Schema] = {}


def schema_of(hint: Any, item: Any = None) -> Schema:
    """`item` stands in for the type variable of a generic shape."""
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
        return _named(inner + origin.__name__, origin, arguments[0])
    if is_typeddict(hint):
        return _named(hint.__name__, hint, None)
    if isinstance(hint, Named):
        return register(hint.name, hint.build())
    return dict(SCALARS[hint])


@dataclass(frozen=True)
class Named:
    """A component whose schema is more than a TypedDict can say."""

    name: str
    build: Callable[[], Schema]


def tagged(name: str, *members: Any) -> Named:
    """A union of shapes that are told apart by `type`."""

    def build() -> Schema:
        mapping = {
            get_args(get_type_hints(member)["type"])[0]: schema_of(member)["$ref"]
            for member in members
        }
        return {
            "oneOf": [{"$ref": reference} for reference in mapping.values()],
            "discriminator": {"propertyName": "type", "mapping": mapping},
        }

    return Named(name, build)


def register(name: str, schema: Schema) -> Schema:
    if components.setdefault(name, schema) != schema:
        raise ValueError(f"Two different shapes are both named {name}.")
    return {"$ref": f"#/components/schemas/{name}"}


def _named(name: str, shape: Any, item: Any) -> Schema:
    fields = get_type_hints(shape, include_extras=True)
    schema: Schema = {
        "type": "object",
        "properties": {field: schema_of(hint, item) for field, hint in fields.items()},
        "required": [field for field in fields if field in shape.__required_keys__],
    }
    if shape.__doc__:
        schema["description"] = inspect.cleandoc(shape.__doc__)
    return register(name, schema)
