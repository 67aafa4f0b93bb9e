"""Usernames: what one may hold, and when two count as the same."""

import hashlib
import unicodedata
from datetime import timedelta
from functools import cache
from pathlib import Path

from languages.messages import because
from players.faults import unfit

MIN_LENGTH, MAX_LENGTH = 2, 32
KEPT_FOR = timedelta(days=30)
RESERVED = {"deleted"}
# Letters and marks by their Unicode category, yet they draw nothing.
INVISIBLE = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")
WRONG_LENGTH = because("length_out_of_range", "Use {least} to {most} characters.")
CONFUSABLES = Path(__file__).with_name("confusables.txt")


def tidy(username: str) -> str:
    return unicodedata.normalize("NFKC", username).strip()


def key_of(username: str) -> str:
    """Hash a name, ignoring case and Unicode form. The hash can outlive an erased name."""
    folded = tidy(tidy(username).casefold())
    return hashlib.sha256(folded.encode(errors="replace")).hexdigest()


def skeleton(text: str) -> str:
    """Return the Unicode TS 39 skeleton, which is the same for texts that look alike."""
    apart = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFD", apart.translate(_look_alikes()))


@cache
def _look_alikes() -> dict[int, str]:
    lines = CONFUSABLES.read_text(encoding="ascii").splitlines()
    rows = ([int(code, 16) for code in line.split()] for line in lines if line[0] != "#")
    return {character: "".join(map(chr, look)) for character, *look in rows}


def keys_of(username: str) -> set[str]:
    """Return the keys of a name and its look. Names that share a key cannot both be held.

    Letter case changes looks (I passes for l, and i does not), so there is a key for the name as
    it is written and one for its small letters.
    """
    name = tidy(username)
    looks = (skeleton(skeleton(name).casefold()), skeleton(name.casefold()))
    # TS 39 writes m as rn. Written as m, a plain name's look has the name's own key, which is all
    # that is left of one erased before looks were kept.
    return {key_of(name), *(key_of(look.casefold().replace("rn", "m")) for look in looks)}


def validate(username: str) -> None:
    if not MIN_LENGTH <= len(username) <= MAX_LENGTH:
        raise unfit(WRONG_LENGTH(least=MIN_LENGTH, most=MAX_LENGTH))
    if not all(map(_allowed, username)) or not any(c.isalnum() for c in username):
        raise unfit(
            because(
                "username_characters",
                "Use letters and digits of any alphabet, and _ - or . if you like.",
            )
        )
    if keys_of(username) & set(map(key_of, RESERVED)):
        raise unfit(because("username_reserved", "That name is reserved. Choose another."))


def nearest_to(nickname: str) -> str:
    """Turn any text into a username's characters, with one _ for each run of others."""
    kept = "".join(character if _allowed(character) else " " for character in tidy(nickname))
    return tidy("_".join(kept.split())[:MAX_LENGTH])


def _allowed(character: str) -> bool:
    category = unicodedata.category(character)
    if category[0] in "LM":
        return not any(word in unicodedata.name(character, "") for word in INVISIBLE)
    return category == "Nd" or character in "_-."
