"""Reading what people type: moves, invite links and table options."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

NUMBERS = {
    word: value
    for value, word in enumerate(
        re.findall(
            r"\w+",
            "zero one two three four five six seven eight nine ten eleven twelve thirteen "
            "fourteen fifteen sixteen seventeen eighteen nineteen",
        )
    )
}
TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}
QUANTITIES = {"a": 1, "an": 1} | NUMBERS | TENS
QUANTITIES |= {
    f"{tens} {unit}": base + value
    for tens, base in TENS.items()
    for unit, value in NUMBERS.items()
    if 0 < value < 10
}
FACES = NUMBERS | {"ace": 1, "deuce": 2}
BID = re.compile(
    rf"(?:bid ?)?(\d{{1,3}}(?!\d)|(?:{'|'.join(QUANTITIES)})) ?(?:[x×*,] ?)?"
    rf"(\d{{1,3}}|{'|'.join(FACES)})(?: ?['\u2019]?s|es)?"
)
PLAIN_MOVES = {
    **dict.fromkeys(("liar", "call", "call liar", "bluff", "dudo"), "call"),
    **dict.fromkeys(("exact", "spot on", "calza"), "exact"),
    "resign": "resign",
}
LEVELS = ("easy", "normal", "hard")
SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
DURATION = r"(\d{1,7}) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)\b"
INVITE = re.compile(
    r"([0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12})/?(?:(?:\?(?:invite_)?code=|\s+)([\w-]+))?",
    re.IGNORECASE,
)


class Unclear(Exception):
    """What was typed makes no sense here. The message says what would."""


@dataclass
class Options:
    number: int | None = None
    level: str = "normal"
    rules: str = "classic"
    visibility: str = "private"
    turn_seconds: int = SECONDS["d"]


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".! ")


def command(text: str) -> tuple[str, str]:
    """The first word, tidied, and the rest as it was typed."""
    word, *rest = text.split(maxsplit=1) or [""]
    return tidy(word), "".join(rest).strip()


def move(text: str) -> dict[str, Any] | None:
    """A move's body. Whether it is legal is for the server to say."""
    text = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", tidy(text))
    if text in PLAIN_MOVES:
        return {"type": PLAIN_MOVES[text]}
    found = BID.fullmatch(text)
    if not found:
        return None
    quantity, face = found.groups()
    return {
        "type": "bid",
        "quantity": int(QUANTITIES.get(quantity, quantity)),
        "face": int(FACES.get(face, face)),
    }


def invite(text: str) -> tuple[str, str | None]:
    """A game's id and its code, from a link or from the two side by side."""
    found = INVITE.search(text)
    if not found:
        raise Unclear("Type join and then the whole invite link, or the game's id and its code.")
    return found[1].lower(), found[2]


def options(text: str, presets: Collection[str]) -> Options:
    chosen, text = Options(), tidy(text)
    if clock := re.search(rf"(?<!\S){DURATION}", text):
        chosen.turn_seconds = int(clock[1]) * SECONDS[clock[2][0]]
        text = text.replace(clock[0], " ", 1)
    for word in text.replace(",", " ").split():
        if word in NUMBERS or re.fullmatch(r"\d{1,3}", word):
            chosen.number = int(NUMBERS.get(word, word))
        elif word in LEVELS:
            chosen.level = word
        elif word in presets:
            chosen.rules = word
        elif word in ("public", "private"):
            chosen.visibility = word
        else:
            raise Unclear(f"'{word}' is not an option. Type help to see them.")
    return chosen
