"""The language of whoever will read what is being written."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from languages.catalogue import ENGLISH, files

T = TypeVar("T")

_current = ContextVar("language", default=ENGLISH)


def language() -> str:
    return _current.get()


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    """Write in this language inside the block, or in English if it is not on offer."""
    restore = _current.set(_on_offer(code))
    try:
        yield
    finally:
        _current.reset(restore)


def switch_to(code: str | None) -> None:
    """Change the language for the rest of the `speaking` block that is open."""
    _current.set(_on_offer(code))


def in_this_language(job: Callable[[], T]) -> Callable[[], T]:
    """Return a job that keeps the current language, on whichever thread it is run."""
    return speaking(language())(job)


def _on_offer(code: str | None) -> str:
    return code if code and code in files() else ENGLISH
