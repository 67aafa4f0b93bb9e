"""Types for the fields of a body or query. They are lenient about spelling, strict about meaning.

Each reader raises ValueError with a Message for whoever typed the value.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Any, Literal

from django.core.exceptions import ValidationError
from pydantic import AfterValidator, BeforeValidator

from languages.messages import because
from liarsdice_server.http.faults import NOT_A_CHOICE, NOT_TEXT, NOT_WHOLE, from_django
from liarsdice_server.http.inputs import KEEPS_BLANK
from liarsdice_server.http.moments import read_moment

WHOLE = re.compile(r"([+-]?\d{1,400})(\.0*)?")
# "2.000" is two in some countries, and two thousand in others.
AMBIGUOUS_NUMBER = re.compile(r"[+-]?(?!0[.,])\d{1,3}[.,]\d{3}")
WITH_SEPARATORS = re.compile(r"[+-]?\d+(?:[.,'\u2019_ ]\d+)+")
# With the full-width and the ideographic comma, which Chinese keyboards type.
COMMAS = re.compile("[,\uff0c\u3001]")
CONTROL_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def read_whole_number(value: object) -> int:
    """Take 4, 4.0 and "4". Refuse true, 4.5, "2.000" and "1_0"."""
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    # Digits of any script are read, but a superscript or a fraction is not made into one.
    plain = (c if c.isnumeric() else unicodedata.normalize("NFKC", c) for c in str(value))
    typed = "".join(plain).strip()
    if AMBIGUOUS_NUMBER.fullmatch(typed):
        raise ValueError(
            because(
                "ambiguous_number",
                "{typed} means different numbers in different countries."
                " Write a whole number in digits alone, such as {example}.",
                typed=typed,
                example=re.sub("[.,]", "", typed),
            )
        )
    if found := WHOLE.fullmatch(typed):
        return int(found[1])
    if WITH_SEPARATORS.fullmatch(typed):
        raise ValueError(
            because(
                "number_with_separators",
                "Must be a whole number in digits alone, with no decimals or separators.",
            )
        )
    raise ValueError(NOT_WHOLE)


def read_text(value: object, *, blank: bool = False, trim: bool = True) -> str:
    if not isinstance(value, str):
        raise ValueError(NOT_TEXT)
    text = value.strip() if trim else value
    if not (text or blank):
        raise ValueError(because("blank", "This field may not be blank."))
    return text


def read_line(value: object, *, blank: bool = False) -> str:
    """Put text on one line, and refuse what could upset a header or a terminal."""
    line = " ".join(read_text(value, blank=blank).split())
    if CONTROL_CHARACTER.search(line):
        raise ValueError(because("control_characters", "Must not hold control characters."))
    return line


def read_word(words: Collection[str], value: object) -> str:
    """Take one of the words, in any letter case and with any spaces around it."""
    typed = unicodedata.normalize("NFKC", value) if isinstance(value, str) else ""
    word = re.sub("[ -]", "_", typed.strip().lower())
    if word not in words:
        raise ValueError(NOT_A_CHOICE(choices=list(words)))
    return word


def _read_time(value: object, *, utc_by_default: bool = False) -> datetime:
    if not isinstance(value, str):
        raise ValueError(
            because("time_not_text", "Must be a time in quotes: 2027-03-01T19:00:00Z.")
        )
    try:
        return read_moment(value, utc_by_default=utc_by_default).astimezone(UTC)
    except OverflowError:
        raise ValueError(because("time_out_of_range", "Datetime value out of range.")) from None


def one_of(words: Iterable[str]) -> BeforeValidator:
    """Limit a field to some words: `Annotated[str, one_of(LEVELS)]`."""
    listed = tuple(words)
    return BeforeValidator(partial(read_word, listed), json_schema_input_type=Literal[listed])


def checked_by(validate: Callable[[str], None]) -> AfterValidator:
    """Run one of Django's validators, or ours in that style, on text that is not blank."""

    def check(text: str) -> str:
        try:
            if text:
                validate(text)
        except ValidationError as error:
            raise ValueError(*from_django(error)) from None
        return text

    return AfterValidator(check)


def _split_words(value: Any) -> Any:
    return COMMAS.sub(" ", value).split() if isinstance(value, str) else value


Number = Annotated[int, BeforeValidator(read_whole_number)]
Text = Annotated[str, BeforeValidator(read_text), KEEPS_BLANK]
TextOrBlank = Annotated[str, BeforeValidator(partial(read_text, blank=True)), KEEPS_BLANK]
Line = Annotated[str, BeforeValidator(read_line), KEEPS_BLANK]
LineOrBlank = Annotated[str, BeforeValidator(partial(read_line, blank=True)), KEEPS_BLANK]
# A date, year first, with a time and its zone; or Unix time.
Moment = Annotated[datetime, BeforeValidator(_read_time)]
# The same, but the zone may be left out, and so may the time of day.
DateOrMoment = Annotated[datetime, BeforeValidator(partial(_read_time, utc_by_default=True))]

# For a list: also take one string of words, parted by spaces or commas.
OR_ONE_STRING = BeforeValidator(_split_words)
WITHOUT_REPEATS = AfterValidator(lambda items: list(dict.fromkeys(items)))
