"""Columns and wrapped lines, where a Chinese character takes two cells and an accent none."""

import re
import unicodedata
from collections.abc import Iterable


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F")


def width(text: str) -> int:
    return sum(1 + is_wide(c) for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))


def padded(text: str, cells: int) -> str:
    return text + " " * (cells - width(text))


def columns(rows: Iterable[tuple[str, str]]) -> list[str]:
    rows = list(rows)
    cells = max((width(left) for left, _ in rows), default=0)
    return [f"  {padded(left, cells)}  {right}".rstrip() for left, right in rows]


def help_lines(lines: Iterable[object]) -> list[str]:
    """Line up rows that each hold what to type, two spaces, and what it does."""
    parts = (str(line).partition("  ") for line in lines)
    return columns((typed, meaning.strip()) for typed, _, meaning in parts)


def wrapped(text: str, cells: int) -> list[str]:
    """Break at spaces and between wide characters, but never before punctuation."""
    lines = [""]
    for piece in re.findall(r"\s*(?:[\u2e80-\ud7af][^\w\s]*|[^\s\u2e80-\ud7af]+)", text):
        if lines[-1] and width(lines[-1] + piece) > cells:
            lines.append(piece.lstrip())
        else:
            lines[-1] += piece
    return lines
