"""What all models share."""

from collections.abc import Mapping
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, GetPydanticSchema
from pydantic_core.core_schema import any_schema

T = TypeVar("T")


class Model(BaseModel):
    """Unknown fields are dropped, and a status or a kind is any text, since more will come.

    A field has a default only where the server may leave it out.
    """

    # Built on first use, so that a short program pays only for the models that it meets.
    model_config = ConfigDict(frozen=True, defer_build=True)


class OpenModel(Model):
    """Keeps the fields that it does not know, as new house rules and moves add them."""

    model_config = ConfigDict(extra="allow")


class Page(Model, Generic[T]):
    results: list[T]
    next: str | None


# What an event or a piece of news carries: a model if its name is known, or else as it came.
Payload = Annotated[Model | dict[str, Any], GetPydanticSchema(lambda *_: any_schema())]


def shaped(shapes: Mapping[str, type[Model]], name: str, data: Any) -> Any:
    return shapes[name].model_validate(data) if name in shapes else data
