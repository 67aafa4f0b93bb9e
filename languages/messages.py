"""Marks sentences for translation, and words them in the current language.

A sentence is whole, is a literal, and names its places: `t("{name} is to move.", name=name)`.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from languages.catalogue import translations
from languages.checks import PLACE
from languages.current import language


@dataclass(frozen=True, slots=True)
class Worded:
    """A value that programs get as `data` and people read in words, such as a bid or a duration."""

    data: Any
    words: Callable[[], str]

    def __str__(self) -> str:
        return self.words()


@dataclass(frozen=True, slots=True)
class Message:
    """A sentence that is worded only when `str` is taken of it, in the language of that moment."""

    text: str
    # Programs depend on a reason and the names of its values. It is the catalogue's context too.
    reason: str | None = None
    plural: str | None = None
    values: Mapping[str, Any] = field(default_factory=dict)

    def __call__(self, **values: Any) -> "Message":
        """Return the same sentence with these values in its places."""
        return replace(self, values={**self.values, **values})

    def __str__(self) -> str:
        return PLACE.sub(self._fill, self._translated())

    def as_data(self) -> dict[str, Any]:
        values = {name: _as_data(value) for name, value in self.values.items()}
        return {"reason": self.reason, "values": values}

    def _translated(self) -> str:
        known, text, plural, reason = translations(language()), self.text, self.plural, self.reason
        if plural is None:
            return known.pgettext(reason, text) if reason else known.gettext(text)
        count = self.values["count"]
        if reason:
            return known.npgettext(reason, text, plural, count)
        return known.ngettext(text, plural, count)

    def _fill(self, place: re.Match[str]) -> str:
        value = self.values.get(place[1], place[0])
        return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _as_data(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_as_data(each) for each in value]
    if isinstance(value, Message):
        return value.as_data()
    return _as_data(value.data) if isinstance(value, Worded) else value


def because(reason: str, text: str, /, **values: Any) -> Message:
    """Return a sentence that programs know by its reason. One reason has one sentence."""
    return Message(text, reason, None, values)


def because_n(reason: str, one: str, many: str, /, **values: Any) -> Message:
    """Like `because`, with the plural form chosen by the value named `count`."""
    return Message(one, reason, many, values)


def mark(text: str, /) -> Message:
    """Return a sentence to be worded later, as a constant's must be."""
    return Message(text)


def in_english(text: str, /) -> Message:
    """Return a sentence that only operators read. It is in no catalogue."""
    return Message(text)


def t(text: str, /, **values: Any) -> str:
    return str(Message(text, values=values))


def tn(one: str, many: str, /, **values: Any) -> str:
    """Like `t`, with the plural form chosen by the value named `count`."""
    return str(Message(one, None, many, values))
