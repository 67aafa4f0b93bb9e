"""The two ways in which a check ends badly, and how to quote a stranger's text in saying so."""

import json

LONGEST_QUOTE = 80


class Fault(Exception):
    """The export did not verify. The message is one line, and safe to print."""


class Unreadable(Fault):
    """It is not an export that this version can judge."""


class Wrong(Fault):
    """It is an export, and something in it is false or missing."""


def printable(text: str) -> str:
    """Spell out whatever a terminal would act on or hide."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(value: object) -> str:
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        return f"a list of {len(value)}"
    text = json.dumps(value, ensure_ascii=False)
    return printable(text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}...")
