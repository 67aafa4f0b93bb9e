"""The ids by which a service app knows its members.

They are opaque: ids that differ at all name different members, so none is tidied.
"""

import re
from contextlib import suppress
from urllib.parse import unquote

from languages.messages import because
from liarsdice_server.problems import invalid
from players.names import WRONG_LENGTH

MAX_LENGTH = 255
FAULTS = {
    rf"\A\Z|.{{{MAX_LENGTH + 1}}}": WRONG_LENGTH(least=1, most=MAX_LENGTH),
    "[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd]": because(
        "external_id_characters", "Use UTF-8 text with no control characters."
    ),
    r"\A | \Z": because(
        "external_id_outer_space",
        "Must not begin or end with a space, which a header cannot carry.",
    ),
    # So that an id means the same whether or not it is sent percent-encoded.
    "%[0-9A-Fa-f]{2}": because(
        "external_id_encoded_twice",
        "Must not hold % and two hex digits. Percent-encode it once only.",
    ),
}


def checked(external_id: str, *, field: str = "external_id") -> str:
    for pattern, fault in FAULTS.items():
        if re.search(pattern, external_id):
            raise invalid({field: [fault]})
    return external_id


def from_header(value: str) -> str:
    """Read an id that is percent-encoded, or sent as it is in UTF-8 or Latin-1."""
    with suppress(UnicodeError):
        value = value.encode("latin-1").decode()
    return checked(unquote(value), field="Act-As")
