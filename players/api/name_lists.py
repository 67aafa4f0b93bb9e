"""A list of usernames, as people paste one from a spreadsheet or a chat."""

import re
import unicodedata
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from players import names

# A space alone parts nothing: "Ann Lee" is one unknown name, and not two strangers.
SEPARATOR = re.compile(r"[,;\t\u3001]|\s(?=@)")
# A cell or a line of chat can be longer than any name, and is then only unknown.
LONGEST = 1000


@extend_schema_field(
    {"oneOf": [{"type": "array", "items": {"type": "string"}}, {"type": "string"}]}
)
class Usernames(serializers.Field[list[str], Any, Any, Any]):
    def __init__(self, *, most: int, **kwargs: Any) -> None:
        about = f"Up to {most}: a list, or text with a name to a line or parted by , or ;"
        super().__init__(help_text=about, **kwargs)
        self.most = most

    def to_internal_value(self, data: Any) -> list[str]:
        pieces = data if isinstance(data, list) else [data]
        if not all(isinstance(piece, str | None) for piece in pieces):
            raise serializers.ValidationError("Must be a list of usernames, each in quotes.")
        lines = names.tidy("\n".join(filter(None, pieces))).splitlines()
        found: dict[str, str] = {}
        for name in (_bare(part) for line in lines for part in SEPARATOR.split(line)):
            if len(name) > LONGEST:
                raise serializers.ValidationError(f"That is too long for a name: {name[:30]}")
            if name:
                found.setdefault(names.key_of(name), name)
        if len(found) > self.most:
            raise serializers.ValidationError(f"Give at most {self.most} names at a time.")
        return list(found.values())


def _bare(text: str) -> str:
    """Without quotes, a leading @, or what cannot be seen."""
    visible = "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return visible.strip(" \"'\u2018\u2019\u201c\u201d").lstrip("@ ")
