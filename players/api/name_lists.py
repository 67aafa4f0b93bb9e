"""A list of usernames, as people paste one from a spreadsheet or a chat."""

import re
import unicodedata
from functools import partial
from typing import Any

from pydantic import BeforeValidator

from languages.messages import because
from players import names

# A space alone parts nothing: "Ann Lee" is one unknown name, and not two strangers.
SEPARATOR = re.compile(r"[,;\t\u3001]|\s(?=@)")
# A cell or a line of chat can be longer than any name, and is then only unknown.
LONGEST = 1000


def name_list(most: int) -> BeforeValidator:
    """Read a field as such a list: `Annotated[list[str], name_list(10)]`."""
    return BeforeValidator(partial(_read, most), json_schema_input_type=list[str] | str)


def about_name_list(most: int) -> str:
    return f"Up to {most}: a list, or text with a name to a line or parted by , or ;"


def _read(most: int, data: Any) -> list[str]:
    pieces = data if isinstance(data, list) else [data]
    if not all(isinstance(piece, str | None) for piece in pieces):
        raise ValueError(
            because("not_a_list_of_names", "Must be a list of usernames, each in quotes.")
        )
    lines = names.tidy("\n".join(filter(None, pieces))).splitlines()
    found: dict[str, str] = {}
    for name in (_bare(part) for line in lines for part in SEPARATOR.split(line)):
        if len(name) > LONGEST:
            raise ValueError(
                because("name_too_long", "That is too long for a name: {start}", start=name[:30])
            )
        if name:
            found.setdefault(names.key_of(name), name)
    if len(found) > most:
        raise ValueError(
            because("too_many_names", "Give at most {most} names at a time.", most=most)
        )
    return list(found.values())


def _bare(text: str) -> str:
    """Remove quotes, a leading @, and characters that cannot be seen."""
    visible = "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return visible.strip(" \"'\u2018\u2019\u201c\u201d\u300c\u300d\u3002").lstrip("@ ")
