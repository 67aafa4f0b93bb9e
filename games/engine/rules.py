"""House rules as data: the options, the mixes that are refused, and the presets."""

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
    callers: str = "next"
    exact_callers: str = "next"
    passing: str = "off"
    direction: str = "up"
    reroll: str = "off"
    opening: str = "any"
    patterns: str = "off"
    lives: int = 0


@dataclass(frozen=True, slots=True)
class Option:
    values: tuple[int | str, ...]

    @property
    def kind(self) -> type:
        """The type of every value: int or str."""
        return type(self.values[0])


@dataclass(frozen=True, slots=True)
class Conflict:
    """Rules are refused if each option named here has one of the values listed for it."""

    options: Mapping[str, tuple[int | str, ...]]
    reason: str

    def applies_to(self, rules: Rules) -> bool:
        return all(getattr(rules, name) in values for name, values in self.options.items())


@dataclass(frozen=True, slots=True)
class Preset:
    rules: Rules


class BadRules(ValueError):
    """The options cannot be played. `games.words` puts the reason and its values in words."""

    def __init__(self, reason: str, **values: Any) -> None:
        super().__init__(reason)
        self.reason, self.values = reason, values


CLASSIC = Rules()

OPTIONS: Mapping[str, Option] = {
    "dice": Option((1, 2, 3, 4, 5, 6)),
    "ones": Option(("wild", "plain", "aces", "high", "stars", "zhai")),
    "bid_order": Option(("face_first", "quantity_first", "neither_falls")),
    "last_die": Option(("face_lock", "palifico", "obligar", "none")),
    "exact": Option(("off", "calza", "spot_on")),
    "penalty": Option(("one", "difference", "boxed")),
    "opener": Option(("loser", "winner")),
    "callers": Option(("next", "anyone", "doubled")),
    "exact_callers": Option(("next", "anyone", "others")),
    "passing": Option(("off", "paso")),
    "direction": Option(("up", "opener")),
    "reroll": Option(("off", "show")),
    "opening": Option(("any", "players")),
    "patterns": Option(("off", "on")),
    "lives": Option((0, 1, 2, 3, 4, 5, 6)),
}

LAST_DIE_RULES = ("face_lock", "palifico", "obligar")

CONFLICTS: tuple[Conflict, ...] = (
    Conflict(
        {"ones": ("aces",), "bid_order": ("face_first", "neither_falls")},
        "aces_need_quantity_first",
    ),
    Conflict(
        {"ones": ("stars", "zhai"), "bid_order": ("face_first", "neither_falls")},
        "ones_need_quantity_first",
    ),
    Conflict(
        {"opener": ("winner",), "last_die": ("palifico", "obligar")},
        "winner_cannot_open_palifico",
    ),
    Conflict(
        {"ones": ("zhai",), "last_die": LAST_DIE_RULES},
        "zhai_needs_plain_last_die",
    ),
    Conflict(
        {"lives": (1, 2, 3, 4, 5, 6), "last_die": LAST_DIE_RULES},
        "lives_need_plain_last_die",
    ),
    Conflict(
        {"exact_callers": ("anyone", "others"), "exact": ("off",)},
        "exact_callers_need_exact",
    ),
    Conflict(
        {"reroll": ("show",), "patterns": ("on",)},
        "reroll_with_patterns",
    ),
    Conflict(
        {"reroll": ("show",), "passing": ("paso",)},
        "reroll_with_paso",
    ),
)

PRESETS: Mapping[str, Preset] = {
    "classic": Preset(CLASSIC),
    "common": Preset(Rules(preset="common", bid_order="quantity_first", last_die="none")),
    "perudo": Preset(
        Rules(
            preset="perudo",
            ones="aces",
            bid_order="quantity_first",
            last_die="palifico",
            exact="calza",
        )
    ),
    "dudo": Preset(
        Rules(
            preset="dudo",
            ones="aces",
            bid_order="quantity_first",
            last_die="obligar",
            exact="calza",
            exact_callers="anyone",
            passing="paso",
            direction="opener",
        )
    ),
    "dahua": Preset(
        Rules(
            preset="dahua",
            ones="zhai",
            bid_order="quantity_first",
            last_die="none",
            callers="doubled",
            opening="players",
            patterns="on",
            lives=3,
        )
    ),
    "boxed": Preset(
        Rules(
            preset="boxed",
            ones="stars",
            bid_order="quantity_first",
            last_die="none",
            penalty="boxed",
            opener="winner",
            reroll="show",
        )
    ),
}


def resolve(preset: str = "classic", **options: Any) -> Rules:
    """Lay options over a preset, or raise BadRules."""
    if preset not in PRESETS:
        raise BadRules("unknown_preset", choices=list(PRESETS))
    for name, value in options.items():
        if name not in OPTIONS:
            raise BadRules("unknown_option", option=name, choices=list(OPTIONS))
        if type(value) not in (int, str) or value not in OPTIONS[name].values:
            raise BadRules("unknown_option_value", option=name, choices=list(OPTIONS[name].values))
    rules = replace(PRESETS[preset].rules, **options)
    for conflict in CONFLICTS:
        if conflict.applies_to(rules):
            raise BadRules(conflict.reason)
    return rules


def as_data(rules: Rules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in ("preset", *OPTIONS)}


def changed(rules: Rules) -> dict[str, int | str]:
    """Return the options that do not have their classic value."""
    values = {name: getattr(rules, name) for name in OPTIONS}
    return {name: value for name, value in values.items() if value != getattr(CLASSIC, name)}
