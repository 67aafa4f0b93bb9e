"""House rules as data: the options, the presets, and how to say them in plain words."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

# Stored with each game. Raise it, and keep the old behaviour, if an option ever changes meaning.
RULES_VERSION = 2

MIN_SEATS = 2
MAX_SEATS = 10
FACES = (1, 2, 3, 4, 5, 6)


@dataclass(frozen=True, slots=True)
class Rules:
    """A table's resolved options. The defaults are the classic game.

    A record that lacks an option gets the default, so that must be how games were played before.
    """

    preset: str = "classic"
    dice: int = 5
    ones: str = "wild"
    bid_order: str = "face_first"
    last_die: str = "face_lock"
    exact: str = "off"
    penalty: str = "one"
    opener: str = "loser"


@dataclass(frozen=True, slots=True)
class Option:
    description: str
    values: Mapping[int | str, str]

    @property
    def kind(self) -> type:
        """The type of every value: int or str."""
        return type(next(iter(self.values)))


@dataclass(frozen=True, slots=True)
class Conflict:
    """Rules are refused if each option named here has one of the values listed for it."""

    options: Mapping[str, tuple[int | str, ...]]
    reason: str

    def applies_to(self, rules: Rules) -> bool:
        return all(getattr(rules, name) in values for name, values in self.options.items())


@dataclass(frozen=True, slots=True)
class Preset:
    description: str
    rules: Rules


class BadRules(ValueError):
    """The options cannot be played; the message says why."""


CLASSIC = Rules()

OPTIONS: Mapping[str, Option] = {
    "dice": Option(
        "How many dice each player starts with.",
        {n: f"Each player starts with {n} {'die' if n == 1 else 'dice'}." for n in range(1, 7)},
    ),
    "ones": Option(
        "What a die that shows one counts as.",
        {
            "wild": "Ones count as the face that was bid, and cannot be bid themselves.",
            "plain": "Ones are not wild: they are the lowest face and can be bid.",
            "aces": "Ones are wild and can also be bid, though not to open a round. Switching to"
            " ones halves the quantity, rounding up; switching back doubles it and adds one.",
            "high": "Ones are wild and can also be bid, as the highest face, above sixes. A bid on"
            " ones counts only ones.",
        },
    ),
    "bid_order": Option(
        "Which bids count as a raise.",
        {
            "face_first": "Raise with more of the same face, or any quantity of a higher face.",
            "quantity_first": "Raise with a larger quantity of any face, or the same quantity of"
            " a higher face.",
            "neither_falls": "A raise lifts the quantity, the face or both, and lowers neither.",
        },
    ),
    "last_die": Option(
        "What changes when a player is down to one die.",
        {
            "face_lock": "A bid by a player with one die locks its face for the rest of the round.",
            "palifico": "A player who first drops to one die, with three or more still playing,"
            " opens a palifico round: ones are not wild, the opening face is locked, and nobody"
            " may say exact.",
            "none": "Nothing changes when a player is down to one die.",
        },
    ),
    "exact": Option(
        "Whether a player may claim that the standing bid is precisely right.",
        {
            "off": "There is no exact move.",
            "calza": "On your turn you may say that the bid is exact. If so you regain a lost die;"
            " if not you lose one.",
            "spot_on": "On your turn you may say that the bid is exact. If so everyone else loses"
            " a die; if not you lose one.",
        },
    ),
    "penalty": Option(
        "What losing a call costs.",
        {
            "one": "The loser of a call loses one die.",
            "difference": "The loser of a call loses as many dice as the bid was off by, and at"
            " least one.",
        },
    ),
    "opener": Option(
        "Who opens the round after a call.",
        {
            "loser": "The loser of a call opens the next round.",
            "winner": "After a call, whichever of caller and bidder was right opens the next"
            " round.",
        },
    ),
}

CONFLICTS: tuple[Conflict, ...] = (
    Conflict(
        {"ones": ("aces",), "bid_order": ("face_first", "neither_falls")},
        "Aces can be played only when the bid order is quantity first, because a bid on aces is"
        " ranked by halving or doubling the quantity.",
    ),
    Conflict(
        {"opener": ("winner",), "last_die": ("palifico",)},
        "The winner cannot be the opener at a table with palifico, because a palifico round is"
        " opened by the player who has just lost a die.",
    ),
)

PRESETS: Mapping[str, Preset] = {
    "classic": Preset(
        "Five dice, wild ones, a face that never falls, and a face lock on a last die.", CLASSIC
    ),
    "common": Preset(
        "The usual pub game: the quantity never falls, and a last die changes nothing.",
        Rules(preset="common", bid_order="quantity_first", last_die="none"),
    ),
    "perudo": Preset(
        "The Andean game, with biddable aces, palifico rounds and calza.",
        Rules(
            preset="perudo",
            ones="aces",
            bid_order="quantity_first",
            last_die="palifico",
            exact="calza",
        ),
    ),
}


def resolve(preset: str = "classic", **options: Any) -> Rules:
    """Lay options over a preset, or raise BadRules."""
    if preset not in PRESETS:
        raise BadRules(f"Unknown preset. Choose from: {', '.join(PRESETS)}.")
    for name, value in options.items():
        if name not in OPTIONS:
            raise BadRules(f"Unknown option {name!r}. Choose from: {', '.join(OPTIONS)}.")
        if type(value) not in (int, str) or value not in OPTIONS[name].values:
            raise BadRules(f"{name} must be one of: {', '.join(map(str, OPTIONS[name].values))}.")
    rules = replace(PRESETS[preset].rules, **options)
    for conflict in CONFLICTS:
        if conflict.applies_to(rules):
            raise BadRules(conflict.reason)
    return rules


def label(word: int | str) -> str:
    """Return the name of a preset, an option or a value, as a person would write it."""
    return str(word).replace("_", " ").capitalize()


def as_data(rules: Rules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in ("preset", *OPTIONS)}


def differences(rules: Rules) -> list[str]:
    """Say, for each option that is not the classic one, what it means."""
    return [
        option.values[getattr(rules, name)]
        for name, option in OPTIONS.items()
        if getattr(rules, name) != getattr(CLASSIC, name)
    ]
