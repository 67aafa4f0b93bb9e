"""The player's language, and sentences in it from the gettext catalogues beside this file.

A sentence is whole, is a literal, and names its places: `t("{name} wins.", name=name)`.
"""

import gettext
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Literal

from babel import Locale
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"
CATALOGUES = Path(__file__).parent / "catalogues"
PLACE = re.compile(r"\{(\w+)\}")

_current = ENGLISH


@cache
def codes() -> list[str]:
    """List the languages on offer, such as `zh-Hans` for `zh_Hans.po`."""
    return sorted({ENGLISH, *(file.stem.replace("_", "-") for file in CATALOGUES.glob("*.po"))})


def current() -> str:
    return _current


def switch_to(code: str) -> None:
    global _current
    _current = code


@cache
def locale(code: str) -> Locale:
    return Locale.parse(code, sep="-")


def nearest(tag: str) -> str | None:
    """Return `es` for `es_CL.UTF-8` and `zh-Hans` for `zh-CN`, or None if nothing is near."""
    parts = re.split("[-_]", re.split("[.@]", tag.strip().lower())[0])
    kin = [code for code in codes() if code.lower().split("-")[0] == parts[0]]
    exact = [code for code in kin if set(code.lower().split("-")) <= set(parts)]
    return max(exact, key=len) if exact else next(iter(kin), None)


def of_environment() -> str:
    """Choose as gettext does: from the list in LANGUAGE, and then the first locale that is set."""
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    tags = [*os.environ.get("LANGUAGE", "").split(":"), next(filter(None, settings), "")]
    return next(filter(None, map(nearest, tags)), ENGLISH)


@cache
def _translations(code: str) -> gettext.NullTranslations:
    """Compile a language on first use. What it lacks, or marks as fuzzy, stays English."""
    if code == ENGLISH:
        return gettext.NullTranslations()
    compiled = BytesIO()
    with (CATALOGUES / f"{code.replace('-', '_')}.po").open("rb") as source:
        write_mo(compiled, read_po(source, ignore_obsolete=True))
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))


def _filled(text: str, values: dict[str, object]) -> str:
    return PLACE.sub(lambda place: str(values.get(place[1], place[0])), text)


@dataclass(frozen=True)
class Message:
    """A sentence that is worded only when `str` is taken of it, or it is called with values."""

    text: str

    def __call__(self, **values: object) -> str:
        return self.in_language(_current, **values)

    def __str__(self) -> str:
        return self()

    def in_language(self, code: str, /, **values: object) -> str:
        return _filled(_translations(code).gettext(self.text), values)


def mark(text: str, /) -> Message:
    """Return a sentence to be worded later, as a constant's must be."""
    return Message(text)


def t(text: str, /, **values: object) -> str:
    return Message(text)(**values)


def tn(one: str, many: str, /, *, count: int, **values: object) -> str:
    """Like `t`, with the plural form chosen by `count`."""
    return _filled(_translations(_current).ngettext(one, many, count), {"count": count, **values})


def listed(items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
    """Return "a, b and c", or with the style `or`, "a, b or c"."""
    # Our English is British, which puts no comma before "and".
    return format_list(list(items), style, locale("en-GB" if _current == ENGLISH else _current))


def in_a_row(items: Iterable[object]) -> str:
    """Set items side by side, with the language's comma and no "and"."""
    first, *rest = [str(item) for item in items] or [""]
    for item in rest:
        first = t("{earlier}, {later}", earlier=first, later=item)
    return first
