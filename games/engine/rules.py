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
            "stars": "Ones are stars: they are wild and can also be bid. A bid on stars ranks just"
            " below twice as many of any number.",
            "zhai": "Ones are wild and the highest face. A bid may be pure (zhai), and then ones"
            " do not count. Going pure needs the same quantity; going back needs twice as many.",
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
            "obligar": "A player who first drops to one die, with three or more still playing,"
            " opens a blind round (obligar): only those with one die see their hand, ones are not"
            " wild, the opening face is locked, and nobody may say exact.",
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
            "boxed": "The loser of a call loses as many dice as the bid was off by. If the bid was"
            " precisely right, everyone but the bidder loses one.",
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
    "callers": Option(
        "Who may call a bid.",
        {
            "next": "Only the player to move may call.",
            "anyone": "Anyone but the bidder may call at any moment, even out of turn.",
            "doubled": "Anyone but the bidder may call at any moment. A call out of turn costs its"
            " loser twice as much.",
        },
    ),
    "exact_callers": Option(
        "Who may say exact.",
        {
            "next": "Only the player to move may say exact.",
            "anyone": "Anyone but the bidder may say exact at any moment, even out of turn.",
            "others": "Exact is said out of turn instead: by anyone but the bidder and the player"
            " to move.",
        },
    ),
    "passing": Option(
        "Whether a player may pass in place of raising.",
        {
            "off": "Nobody may pass.",
            "paso": "With five dice and three or more playing, you may pass once a round (paso)."
            " That claims five different faces, five alike, or three and two. The next player"
            " raises the bid or doubts the pass.",
        },
    ),
    "direction": Option(
        "Which way the turn passes.",
        {
            "up": "The turn always passes up the seats.",
            "opener": "Whoever opens a round chooses which way the turn passes.",
        },
    ),
    "reroll": Option(
        "Whether a bidder may roll again.",
        {
            "off": "Dice are rolled once a round.",
            "show": "With a bid you may show some of your dice, and roll the rest again. Shown"
            " dice stay as they are for the round.",
        },
    ),
    "opening": Option(
        "How low the first bid of a round may be.",
        {
            "any": "A round may open with any quantity.",
            "players": "A round opens with at least two more than the number of players: one more"
            " if the bid is pure, and as many as the players on ones.",
        },
    ),
    "patterns": Option(
        "Whether some hands of five count specially.",
        {
            "off": "Every hand counts die by die.",
            "on": "Five different faces count as none, and five dice that all match the bid count"
            " as six.",
        },
    ),
    "lives": Option(
        "How many lives each player has, if they lose lives in place of dice.",
        {
            0: "Players lose dice, and have no lives.",
            1: "Nobody loses dice. Each player has 1 life to lose instead.",
            **{
                n: f"Nobody loses dice. Each player has {n} lives to lose instead."
                for n in range(2, 7)
            },
        },
    ),
}

LAST_DIE_RULES = ("face_lock", "palifico", "obligar")

CONFLICTS: tuple[Conflict, ...] = (
    Conflict(
        {"ones": ("aces",), "bid_order": ("face_first", "neither_falls")},
        "Aces can be played only when the bid order is quantity first, because a bid on aces is"
        " ranked by halving or doubling the quantity.",
    ),
    Conflict(
        {"ones": ("stars", "zhai"), "bid_order": ("face_first", "neither_falls")},
        "Stars and zhai can be played only when the bid order is quantity first, because their"
        " bids are ranked by quantity.",
    ),
    Conflict(
        {"opener": ("winner",), "last_die": ("palifico", "obligar")},
        "The winner cannot be the opener at a table with palifico or obligar, because such a round"
        " is opened by the player who has just lost a die.",
    ),
    Conflict(
        {"ones": ("zhai",), "last_die": LAST_DIE_RULES},
        "Zhai can be played only when a last die changes nothing, because going pure and back"
        " needs a free choice of face.",
    ),
    Conflict(
        {"lives": (1, 2, 3, 4, 5, 6), "last_die": LAST_DIE_RULES},
        "Lives can be played only when a last die changes nothing, because nobody loses dice.",
    ),
    Conflict(
        {"exact_callers": ("anyone", "others"), "exact": ("off",)},
        "Exact can be said out of turn only at a table that has the exact move.",
    ),
    Conflict(
        {"reroll": ("show",), "patterns": ("on",)},
        "Showing dice to roll again cannot go with patterns, which need a hand that stays hidden"
        " and whole.",
    ),
    Conflict(
        {"reroll": ("show",), "passing": ("paso",)},
        "Showing dice to roll again cannot go with paso, which claims a hand that stays hidden and"
        " whole.",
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
    "dudo": Preset(
        "The Chilean game, with paso, calza out of turn, and the blind round of obligar.",
        Rules(
            preset="dudo",
            ones="aces",
            bid_order="quantity_first",
            last_die="obligar",
            exact="calza",
            exact_callers="anyone",
            passing="paso",
            direction="opener",
        ),
    ),
    "dahua": Preset(
        "The Chinese bar game, with pure (zhai) bids, three lives, and calls by anyone.",
        Rules(
            preset="dahua",
            ones="zhai",
            bid_order="quantity_first",
            last_die="none",
            callers="doubled",
            opening="players",
            patterns="on",
            lives=3,
        ),
    ),
    "boxed": Preset(
        "The board game, with stars, showing dice to roll again, and losses by the difference.",
        Rules(
            preset="boxed",
            ones="stars",
            bid_order="quantity_first",
            last_die="none",
            penalty="boxed",
            opener="winner",
            reroll="show",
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
