"""Usernames: what one may hold, and when two count as the same."""

import hashlib
import unicodedata

from django.core.exceptions import ValidationError

MIN_LENGTH, MAX_LENGTH = 2, 32
RESERVED = {"deleted"}
# Letters and marks by their Unicode category, yet they draw nothing.
INVISIBLE = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")


def tidy(username: str) -> str:
    return unicodedata.normalize("NFKC", username).strip()


def key_of(username: str) -> str:
    """The same for any letter case or Unicode form. A hash, so it can outlive an erased name."""
    folded = tidy(tidy(username).casefold())
    return hashlib.sha256(folded.encode(errors="replace")).hexdigest()


def validate(username: str) -> None:
    if not MIN_LENGTH <= len(username) <= MAX_LENGTH:
        raise ValidationError(f"Use {MIN_LENGTH} to {MAX_LENGTH} characters.")
    if not all(map(_allowed, username)) or not any(c.isalnum() for c in username):
        raise ValidationError("Use letters and digits of any alphabet, and _ - or . if you like.")
    if username.casefold() in RESERVED:
        raise ValidationError("That name is reserved. Choose another.")


def _allowed(character: str) -> bool:
    category = unicodedata.category(character)
    if category[0] in "LM":
        return not any(word in unicodedata.name(character, "") for word in INVISIBLE)
    return category == "Nd" or character in "_-."
