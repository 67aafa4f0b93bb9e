"""The words that players type, from every catalogue, and the English that they stand for."""

import re
import unicodedata
from functools import cache
from itertools import groupby

from liarsdice_client.terminal import language
from liarsdice_client.terminal.language import Message, mark
from liarsdice_client.terminal.layout import is_wide

PREFIX = "Words to type for: "
# Translators: the quantities of a bid, as they are said before a face. Digits may stay.
QUANTITIES = mark("1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20")
# Translators: further words for these numbers, which are only typed. Part two spellings with /.
MORE_NUMBERS = mark("1, 2, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 40, 50, 60")
# Translators: how a number such as thirty-one is typed.
COMPOUND = mark("{tens}-{unit}")
# Translators: list the words that a player may type, with commas. The first is the one shown.
MOVES = (
    mark("Words to type for: liar"),
    mark("Words to type for: exact"),
    mark("Words to type for: pass"),
    mark("Words to type for: resign"),
    mark("Words to type for: bid"),
    mark("Words to type for: x"),
    mark("Words to type for: ones"),
    mark("Words to type for: twos"),
    mark("Words to type for: threes"),
    mark("Words to type for: fours"),
    mark("Words to type for: fives"),
    mark("Words to type for: sixes"),
    mark("Words to type for: stars"),
    mark("Words to type for: pure"),
    mark("Words to type for: up"),
    mark("Words to type for: down"),
    mark("Words to type for: show"),
    mark("Words to type for: and"),
    mark("Words to type for: or"),
    mark("Words to type for: at least"),
    mark("Words to type for: none"),
)
# What a line may begin with.
COMMANDS = (
    mark("Words to type for: yes"),
    mark("Words to type for: quit"),
    mark("Words to type for: help"),
    mark("Words to type for: menu"),
    mark("Words to type for: cancel"),
    mark("Words to type for: language"),
    mark("Words to type for: browser"),
    mark("Words to type for: guest"),
    mark("Words to type for: sign in"),
    mark("Words to type for: sign out"),
    mark("Words to type for: register"),
    mark("Words to type for: bot"),
    mark("Words to type for: new"),
    mark("Words to type for: quick"),
    mark("Words to type for: join"),
    mark("Words to type for: lobby"),
    mark("Words to type for: tournaments"),
    mark("Words to type for: next"),
    mark("Words to type for: games"),
    mark("Words to type for: rematch"),
    mark("Words to type for: review"),
    mark("Words to type for: say"),
    mark("Words to type for: talk"),
    mark("Words to type for: rules"),
    mark("Words to type for: decline"),
    mark("Words to type for: invite"),
    mark("Words to type for: start"),
    mark("Words to type for: leave"),
    mark("Words to type for: order"),
    mark("Words to type for: hint"),
    mark("Words to type for: standings"),
    mark("Words to type for: withdraw"),
)
# The terms of a new table.
OPTIONS = (
    mark("Words to type for: easy"),
    mark("Words to type for: normal"),
    mark("Words to type for: hard"),
    mark("Words to type for: master"),
    mark("Words to type for: public"),
    mark("Words to type for: private"),
    mark("Words to type for: rated"),
    mark("Words to type for: players"),
    mark("Words to type for: bank"),
    mark("Words to type for: limit"),
    mark("Words to type for: quiet"),
    mark("Words to type for: on"),
    mark("Words to type for: off"),
    mark("Words to type for: live"),
    mark("Words to type for: relaxed"),
    mark("Words to type for: by the day"),
    mark("Words to type for: seconds"),
    mark("Words to type for: minutes"),
    mark("Words to type for: hours"),
    mark("Words to type for: days"),
)

# A letter of a script that sets its words apart with spaces.
LETTER = r"[^\W\d_\u2e80-\uffff]"
COMMAS = re.compile(r"[,\uff0c\u3001]")
LONGEST_COMMAND = 40

Group = tuple[Message, ...]


def tidy(text: str) -> str:
    """Drop what makes no difference: case, accents, width, spacing and exclamation marks."""
    bare = re.sub(r"[\u0300-\u036f¡]", "", unicodedata.normalize("NFKD", text))
    text = COMMAS.sub(",", unicodedata.normalize("NFC", bare))
    return " ".join(text.casefold().split()).rstrip(".!\u3002 ")


def _entries(message: Message, code: str) -> list[str]:
    return [each.strip() for each in COMMAS.split(message.in_language(code).removeprefix(PREFIX))]


def shown(english: str) -> str:
    """Return what the player is told to type in place of an English word."""
    return _entries(Message(PREFIX + english), language.current())[0]


def quantity(number: int) -> str:
    words = _entries(QUANTITIES, language.current())
    return words[number - 1] if 0 < number <= len(words) else str(number)


def _numbers(code: str) -> dict[str, int]:
    numbers = {
        word: int(digits)
        for message in (QUANTITIES, MORE_NUMBERS)
        for digits, words in zip(message.text.split(","), _entries(message, code), strict=False)
        for word in words.split("/")
        if not word.isdecimal()
    }
    return numbers | {
        COMPOUND.in_language(code, tens=tens, unit=unit): base + rest
        for tens, base in numbers.items()
        for unit, rest in numbers.items()
        if base % 10 == 0 and base > 20 and rest < 10
    }


@cache
def _meanings(group: Group, first: str) -> dict[str, str]:
    """Where two languages give one word different meanings, the language `first` wins."""
    meanings: dict[str, str] = {}
    for code in sorted(language.codes(), key=lambda code: code == first):
        if group is not COMMANDS:
            meanings |= {tidy(word): str(number) for word, number in _numbers(code).items()}
        for message in group:
            english = message.text.removeprefix(PREFIX)
            meanings |= {tidy(word): english for word in _entries(message, code)}
    return {word: english for word, english in meanings.items() if word and word != english}


@cache
def _any_word(group: Group, first: str) -> re.Pattern[str]:
    """Longer words come first. Runs of them share their edges, which are slow to compile."""
    words = sorted(_meanings(group, first), key=lambda word: (-len(word), is_wide(word[-1])))
    runs = []
    for wide, run in groupby(words, key=lambda word: is_wide(word[-1])):
        listed = "|".join(map(re.escape, run))
        runs.append(listed if wide else f"(?<!{LETTER})(?:{listed})(?!{LETTER})")
    return re.compile("|".join(runs) or "(?!)")


def in_english(text: str, group: Group) -> str:
    """Tidy the text, and put English in place of each of the group's words and each number."""
    meanings, words = _meanings(group, language.current()), _any_word(group, language.current())
    return " ".join(words.sub(lambda found: f" {meanings[found[0]]} ", tidy(text)).split())


def command(text: str) -> tuple[str, str]:
    """Return the command that begins a line, in English, and the rest as it was typed."""
    text, meanings = text.strip(), _meanings(COMMANDS, language.current())
    for end in range(min(len(text), LONGEST_COMMAND), 0, -1):
        unspaced = unicodedata.east_asian_width(text[end - 1]) == "W"
        ends_a_word = end == len(text) or text[end].isspace() or unspaced
        if ends_a_word and (english := meanings.get(tidy(text[:end]))):
            return english, text[end:].strip()
    word, *rest = text.split(maxsplit=1) or [""]
    return tidy(word), "".join(rest).strip()


def whole_command(text: str) -> str:
    """Return a line that is only a command in English, and any other line tidied."""
    return _meanings(COMMANDS, language.current()).get(tidy(text), tidy(text))
