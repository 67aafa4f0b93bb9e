"""Names that claim to be the server's staff or its bots.

Words are matched and not letters, so Badminton, Padmini and Talbot claim nothing.
"""

import re
import unicodedata

from players import names


def _appearance(word: str) -> str:
    """Return how a word looks, ignoring accents and i against l, as ADMlN passes for ADMIN."""
    plain = (c for c in unicodedata.normalize("NFD", word) if unicodedata.category(c) != "Mn")
    return names.skeleton(names.skeleton("".join(plain)).casefold()).replace("i", "l")


def _any_of(words: str) -> str:
    cases = (case(word) for word in words.split() for case in (str.lower, str.title, str.upper))
    return f"(?:{'|'.join(sorted({re.escape(_appearance(word)) for word in cases}))})"


# No name holds one of these by chance.
_UNMISTAKABLE = _any_of(
    "administrator administrador administrateur moderator moderador moderateur superuser sysadmin"
    " liarsdice администратор модератор 管理员 管理員 管理者 관리자 운영자"
)
# These claim an office as any word of a name.
_TITLE = _any_of("admin admins mod mods staff support official sysop админ")
# These do only where the name says nothing else, unlike smooth_operator or joe.root.
_OFFICE = _any_of("operator system server root referee security helpdesk webmaster standin bot")
_FILLER = _any_of("the real site game dice team head chief easy normal hard master")

_CLAIMING_WORD = re.compile(f"{_FILLER}*{_TITLE}{_FILLER}*")
_CLAIMING_NAME = re.compile(
    f".*{_UNMISTAKABLE}.*|{_appearance('admin')}.*|{_FILLER}*(?:(?:{_TITLE}|{_OFFICE}){_FILLER}*)+"
)


def claims_office(username: str) -> bool:
    spaced = "".join(
        f" {this}" if before.islower() and this.isupper() else this
        for before, this in zip(f" {username}", username, strict=False)
    )
    words = re.split(r"[ _.-]+", spaced)
    return any(_reads_as(_CLAIMING_WORD, word) for word in words) or _reads_as(
        _CLAIMING_NAME, "".join(words)
    )


def _reads_as(pattern: re.Pattern[str], text: str) -> bool:
    """Match the text with digits at its ends read as a number (mod7) or letters (0fficial)."""
    unnumbered = re.sub(r"\d+$", "", text)
    readings = (text, unnumbered, re.sub(r"^\d+", "", unnumbered))
    return any(pattern.fullmatch(_appearance(reading)) for reading in readings)
