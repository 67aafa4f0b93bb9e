"""Reading what people type: moves, orders, invite links and table options."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from liarsdice_client import Bid, Call, Exact, Move, OtherMove, Pass, Resign
from liarsdice_client.terminal import vocabulary
from liarsdice_client.terminal.language import t
from liarsdice_client.terminal.vocabulary import in_english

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
FACES = NUMBERS | {"ace": 1, "star": 1, "deuce": 2}
BID = re.compile(
    rf"(?:bid ?)?(\d{{1,3}}(?!\d)|(?:{'|'.join(QUANTITIES)})) ?(?:[x×*,] ?)?"
    rf"(\d{{1,3}}|{'|'.join(FACES)})(?: ?['\u2019]?s|es)?"
)
STAR = re.compile(r"[★☆⭐]\ufe0f?|(?<= )\*(?=,| (?:show|up|down)|$)")
PURE = re.compile(r"(?<![a-z])(?:pure|zhai)\b")
DIRECTION = re.compile(r"\b(?:up|down)\b")
SHOW = re.compile(r"\b(?:and )?show(?:ing)?(?![a-z]):?")
# Several of a face, as in `two threes`, or else one die.
SHOWN = re.compile(
    rf"(?:([1-6]|one|two|three|four|five|six) ?([1-6]|{'|'.join(FACES)})(?:['\u2019]?s|es)\b"
    rf"|(?:an? )?(\d|\*|(?:{'|'.join(FACES)})\b))[ ,]*(?:and )?"
)
PLAIN_MOVES: dict[str, Move] = {
    **dict.fromkeys(("liar", "call", "call liar", "bluff", "dudo", "doubt"), Call()),
    **dict.fromkeys(("exact", "spot on", "calza", "calzo"), Exact()),
    **dict.fromkeys(("pass", "paso"), Pass()),
    "resign": Resign(),
}
LEVELS = ("easy", "normal", "hard", "master")
SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
DURATION = r"(\d{1,7}) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)\b"
# A decimal, or thousands set apart: 1,5 or 2.000 or 2 000. An ordinary space parts two options,
# as in `4 120s`, unless a zero follows it.
SPLIT_NUMBER = re.compile(r"\d+(?:[.,'\u2019\uff0c\uff0e]\d+|[\xa0\u2009\u202f]\d{3}| 0\d\d)+")
PACES = {"live": "60s", "relaxed": "1h", "by the day": "1d"}
INVITE = re.compile(
    r"([0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12})/?(?:(?:\?(?:invite_)?code=|\s+)([\w-]+))?",
    re.IGNORECASE,
)

# The values that the server offers for each house rule.
RuleValues = Mapping[str, Sequence[int | str]]


class Unclear(Exception):
    """What was typed makes no sense here. The message says what would."""


@dataclass
class Options:
    number: int | None = None
    level: str = "normal"
    rules: str = "classic"
    visibility: str = "private"
    turn_seconds: int = SECONDS["d"]
    house_rules: dict[str, int | str] = field(default_factory=dict)
    rated: bool = False
    # Those of `bank_seconds`, `game_seconds` and `quiet_hours` that were asked for.
    clock: dict[str, int | bool] = field(default_factory=dict)


def names(text: str) -> list[str]:
    """Read one name, or a pasted list of them."""
    parts = re.split(r"[,;\uff0c\uff1b\u3001\uff64\t]", text)
    return [name for part in parts if (name := part.strip())]


def move(text: str, others: Collection[str] = ()) -> Move | None:
    """Read a move. `others` are the types that the server offers, and it judges what is legal."""
    text = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", in_english(text, vocabulary.MOVES))
    if text in PLAIN_MOVES:
        return PLAIN_MOVES[text]
    if text in others:
        return OtherMove(text)
    return _bid(STAR.sub(" star", text))


def _bid(text: str) -> Bid | None:
    """Read a bid, with any of `pure`, `up` or `down`, and `show` followed by dice."""
    directions = DIRECTION.findall(text)
    text, pure = PURE.subn(" ", DIRECTION.sub(" ", text))
    claim, *showing = (" ".join(part.split()).strip(" ,") for part in SHOW.split(text, maxsplit=1))
    found, show = BID.fullmatch(claim), _shown(showing[0]) if showing else ()
    if not found or len(directions) > 1 or (showing and not show):
        return None
    quantity, face = found.groups()
    return Bid(
        int(QUANTITIES.get(quantity, quantity)),
        int(FACES.get(face, face)),
        pure=bool(pure),
        direction=directions[0] if directions else None,
        show=show,
    )


def _shown(text: str) -> tuple[int, ...]:
    """Read dice such as `3 3`, `33` or `two threes`. Return none if any part is unclear."""
    text = re.sub(r"\b(\d) x (\d|star)s?\b", r"\1 \2s", text)
    if SHOWN.sub("", text):
        return ()
    dice: list[int] = []
    for count, several, single in SHOWN.findall(text.replace("*", "1")):
        face = several or single
        dice += [int(FACES.get(face, face))] * int(NUMBERS.get(count, count or 1))
    return tuple(dice)


def order(text: str) -> dict[int, int]:
    """Read the least quantity to call for each face, from text such as `4 fives, 3x6`."""
    text = in_english(text, vocabulary.MOVES)
    text = re.sub(r"^call(?: at)?\b|\bor more\b|\bat least\b|\+", " ", text)
    if text in ("off", "none", "clear", "cancel"):
        return {}
    # A comma parts two bids, unless it is all that parts one, as in `4,5`.
    parts = [text] if move(text) else re.split(r"[,;]|\b(?:or|and)\b", text)
    bids = [move(part) for part in parts if part.strip()]
    call_at = {bid.face: bid.quantity for bid in bids if isinstance(bid, Bid)}
    if not bids or len(call_at) != len(bids):
        raise Unclear(t("Name each face once, as in: order 4 fives, 3 sixes. Or type: order off"))
    if any(isinstance(bid, Bid) and bid != Bid(bid.quantity, bid.face) for bid in bids):
        raise Unclear(t("An order names only quantities and faces, as in: order 4 fives"))
    if not all(1 <= face <= 6 for face in call_at):
        raise Unclear(t("A face runs from 1 to 6, and comes second, as in: order 4 fives"))
    return call_at


def invite(text: str) -> tuple[str, str | None]:
    """Read a game's or a tournament's id and its code, from a link or from the two side by side."""
    found = INVITE.search(text)
    if not found:
        raise Unclear(t("Type join and then the whole invite link, or an id and its code."))
    return found[1].lower(), found[2]


def options(text: str, presets: Collection[str], rules: RuleValues | None = None) -> Options:
    if split := SPLIT_NUMBER.search(text):
        raise Unclear(
            t("'{text}' is unclear. Type whole numbers in digits alone, as in: 90m", text=split[0])
        )
    chosen = Options()
    chosen.house_rules, text = _house_rules(vocabulary.tidy(text), rules or {})
    chosen.clock, text = _clock(in_english(text, vocabulary.OPTIONS))
    text = re.sub(rf"\b(?:{'|'.join(PACES)})\b", lambda pace: f" {PACES[pace[0]]}", text)
    if clock := re.search(rf"(?<!\S){DURATION}", text):
        chosen.turn_seconds = int(clock[1]) * SECONDS[clock[2][0]]
        text = text.replace(clock[0], " ", 1)
    for word in text.replace(",", " ").split():
        if re.fullmatch(DURATION, word):
            raise Unclear(t("Give the time for a turn once, in one unit, as in: 90m"))
        if word in NUMBERS or re.fullmatch(r"\d{1,3}", word):
            if chosen.number is not None:
                raise Unclear(t("Give one number of players. A time needs its unit, as in: 30m"))
            chosen.number = int(NUMBERS.get(word, word))
        elif word in LEVELS:
            chosen.level = word
        elif word in presets:
            chosen.rules = word
        elif word in ("public", "private"):
            chosen.visibility = word
        elif word == "rated":
            chosen.rated = True
        elif word != "players":
            raise Unclear(
                t("'{word}' is not an option. Type help or rules to see them.", word=word)
            )
    return chosen


def _clock(text: str) -> tuple[dict[str, int | bool], str]:
    """Read options such as `bank=5m` or `quiet=off`. Also return the rest of the text."""
    chosen: dict[str, int | bool] = {}
    for word, name in (("bank", "bank_seconds"), ("limit", "game_seconds")):
        if found := re.search(rf"\b{word} ?[=:]? ?{DURATION}", text):
            unit = SECONDS[found[2][0]]
            following = re.match(rf" {DURATION}", text[found.end() :])
            if following and int(following[1]) * SECONDS[following[2][0]] < unit:
                raise Unclear(
                    t(
                        "Give the {word} in one unit, as in: {word}=90m. If {time} is the time "
                        "for a turn, put it first.",
                        word=vocabulary.shown(word),
                        time=following[0].strip(),
                    )
                )
            chosen[name] = int(found[1]) * unit
            text = text.replace(found[0], " ", 1)
        if re.search(rf"\b{word}\b", text):
            raise Unclear(
                t(
                    "Give the {word} once, with its unit, as in: {word}=30m",
                    word=vocabulary.shown(word),
                )
            )
    quiet = r"quiet(?:[ _-]hours)?"
    if found := re.search(rf"\b(?:no {quiet}|{quiet} ?[=:]? ?(?:(on|yes)|off|no))\b", text):
        chosen["quiet_hours"] = bool(found[1])
        text = text.replace(found[0], " ", 1)
    if re.search(rf"\b{quiet}\b", text):
        raise Unclear(t("Type quiet=on or quiet=off."))
    return chosen, text


def _house_rules(text: str, rules: RuleValues) -> tuple[dict[str, int | str], str]:
    """Read rules such as `dice=3` or `dice 3`. Also return the rest of the text."""
    chosen: dict[str, int | str] = {}
    rest = ""
    # Names are read from the left and the longest first, since `direction opener` and
    # `exact callers` each hold the name of another rule.
    names = sorted(rules, key=len, reverse=True)
    any_name = "|".join(f"({_loosely(name)})" for name in names)
    while names and (named := re.search(rf"(?<![^ ,])(?:{any_name})\b", text)):
        name = next(name for name, typed in zip(names, named.groups(), strict=True) if typed)
        rest, text = f"{rest}{text[: named.start()]} ", text[named.end() :]
        for value in rules[name]:
            if found := re.match(rf" ?[=:]? ?{_loosely(value)}(?![^ ,])", text):
                break
        else:
            raise Unclear(
                t(
                    "Type {name}= and then one of: {values}.",
                    name=name,
                    values=", ".join(map(str, rules[name])),
                )
            )
        if chosen.setdefault(name, value) != value:
            raise Unclear(t("Choose one value for {name}.", name=name))
        text = text[found.end() :]
    return chosen, rest + text


def _loosely(word: int | str) -> str:
    return re.escape(str(word)).replace("_", "[ _-]")
