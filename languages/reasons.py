"""Every reason that the server can give, as the template lists them."""

from functools import cache
from typing import Annotated, TypedDict

from languages.catalogue import TEMPLATE, read
from languages.checks import PLACE, forms

# Begins the template's note on each value that has no place in its sentence.
MORE_VALUES = "Programs also get: "


class ReasonEntry(TypedDict):
    reason: str
    text: Annotated[str, "The English sentence, with a `{place}` for each value that it uses."]
    plural: Annotated[str | None, "The sentence to use when the value `count` is not 1."]
    values: Annotated[list[str], "The names of its values."]


@cache
def every_reason() -> list[ReasonEntry]:
    entries = []
    for message in read(TEMPLATE):
        # In a script, a context only tells apart two meanings of a word.
        if message.context and any(file.endswith(".py") for file, _ in message.locations):
            text, *plural = forms(message.id)
            values = set(PLACE.findall(" ".join([text, *plural])))
            notes = (note for note in message.auto_comments if note.startswith(MORE_VALUES))
            values.update(note.removeprefix(MORE_VALUES) for note in notes)
            entries.append(
                ReasonEntry(
                    reason=message.context,
                    text=text,
                    plural=plural[0] if plural else None,
                    values=sorted({*values, "count"} if plural else values),
                )
            )
    return sorted(entries, key=lambda entry: entry["reason"])
