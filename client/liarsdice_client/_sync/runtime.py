"""The blocking twins of what `_async/runtime.py` has."""

from collections.abc import Generator
from contextlib import closing
from threading import Lock
from time import sleep
from typing import Annotated, TypeAlias, TypeVar

__all__ = ["Items", "Lock", "Returned", "closing", "opening", "settled", "sleep"]

T = TypeVar("T")

Items: TypeAlias = Generator[T, None, None]
Returned: TypeAlias = Annotated[T, "Only the async client can await it."]


def settled(returned: T) -> T:
    return returned


def opening(make: T) -> T:
    return make
