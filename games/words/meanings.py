"""What each house rule and preset means. A test holds these tables to the engine's."""

from collections.abc import Mapping
from dataclasses import dataclass

from languages.messages import Message, because_n, mark


@dataclass(frozen=True, slots=True)
class Meaning:
    description: Message
    values: Mapping[int | str, Message]


DICE = because_n(
    "starting_dice", "Each player starts with {count} die.", "Each player starts with {count} dice."
)
LIVES = because_n(
    "starting_lives",
    "Nobody loses dice. Each player has {count} life to lose instead.",
    "Nobody loses dice. Each player has {count} lives to lose instead.",
)

MEANINGS: Mapping[str, Meaning] = {
    "dice": Meaning(
        mark("How many dice each player starts with."),
        {n: DICE(count=n) for n in range(1, 7)},
    ),
    "ones": Meaning(
        mark("What a die that shows one counts as."),
        {
            "wild": mark("Ones count as the face that was bid, and cannot be bid themselves."),
            "plain": mark("Ones are not wild: they are the lowest face and can be bid."),
            "aces": mark(
                "Ones are wild and can also be bid, though not to open a round. Switching to ones"
                " halves the quantity, rounding up; switching back doubles it and adds one."
            ),
            "high": mark(
                "Ones are wild and can also be bid, as the highest face, above sixes. A bid on"
                " ones counts only ones."
            ),
            "stars": mark(
                "Ones are stars: they are wild and can also be bid. A bid on stars ranks just"
                " below twice as many of any number."
            ),
            "zhai": mark(
                "Ones are wild and the highest face. A bid may be pure (zhai), and then ones do"
                " not count. Going pure needs the same quantity; going back needs twice as many."
            ),
        },
    ),
    "bid_order": Meaning(
        mark("Which bids count as a raise."),
        {
            "face_first": mark(
                "Raise with more of the same face, or any quantity of a higher face."
            ),
            "quantity_first": mark(
                "Raise with a larger quantity of any face, or the same quantity of a higher face."
            ),
            "neither_falls": mark(
                "A raise lifts the quantity, the face or both, and lowers neither."
            ),
        },
    ),
    "last_die": Meaning(
        mark("What changes when a player is down to one die."),
        {
            "face_lock": mark(
                "A bid by a player with one die locks its face for the rest of the round."
            ),
            "palifico": mark(
                "A player who first drops to one die, with three or more still playing, opens a"
                " palifico round: ones are not wild, the opening face is locked, and nobody may"
                " say exact."
            ),
            "obligar": mark(
                "A player who first drops to one die, with three or more still playing, opens a"
                " blind round (obligar): only those with one die see their hand, ones are not"
                " wild, the opening face is locked, and nobody may say exact."
            ),
            "none": mark("Nothing changes when a player is down to one die."),
        },
    ),
    "exact": Meaning(
        mark("Whether a player may claim that the standing bid is precisely right."),
        {
            "off": mark("There is no exact move."),
            "calza": mark(
                "You may say that the bid is exact. If so you regain a lost die; if not you lose"
                " one."
            ),
            "spot_on": mark(
                "You may say that the bid is exact. If so everyone else loses a die; if not you"
                " lose one."
            ),
        },
    ),
    "penalty": Meaning(
        mark("What losing a call costs."),
        {
            "one": mark("The loser of a call loses one die."),
            "difference": mark(
                "The loser of a call loses as many dice as the bid was off by, and at least one."
            ),
            "boxed": mark(
                "The loser of a call loses as many dice as the bid was off by. If the bid was"
                " precisely right, everyone but the bidder loses one."
            ),
        },
    ),
    "opener": Meaning(
        mark("Who opens the round after a call."),
        {
            "loser": mark("The loser of a call opens the next round."),
            "winner": mark(
                "After a call, whichever of caller and bidder was right opens the next round."
            ),
        },
    ),
    "callers": Meaning(
        mark("Who may call a bid."),
        {
            "next": mark("Only the player to move may call."),
            "anyone": mark("Anyone but the bidder may call at any moment, even out of turn."),
            "doubled": mark(
                "Anyone but the bidder may call at any moment. A call out of turn costs its loser"
                " twice as much."
            ),
        },
    ),
    "exact_callers": Meaning(
        mark("Who may say exact."),
        {
            "next": mark("Only the player to move may say exact."),
            "anyone": mark("Anyone but the bidder may say exact at any moment, even out of turn."),
            "others": mark(
                "Exact is said out of turn instead: by anyone but the bidder and the player to"
                " move."
            ),
        },
    ),
    "passing": Meaning(
        mark("Whether a player may pass in place of raising."),
        {
            "off": mark("Nobody may pass."),
            "paso": mark(
                "With five dice and three or more playing, you may pass once a round (paso). That"
                " claims five different faces, five alike, or three and two. The next player"
                " raises the bid or doubts the pass."
            ),
        },
    ),
    "direction": Meaning(
        mark("Which way the turn passes."),
        {
            "up": mark("The turn always passes up the seats."),
            "opener": mark("Whoever opens a round chooses which way the turn passes."),
        },
    ),
    "reroll": Meaning(
        mark("Whether a bidder may roll again."),
        {
            "off": mark("Dice are rolled once a round."),
            "show": mark(
                "With a bid you may show some of your dice, and roll the rest again. Shown dice"
                " stay as they are for the round."
            ),
        },
    ),
    "opening": Meaning(
        mark("How low the first bid of a round may be."),
        {
            "any": mark("A round may open with any quantity."),
            "players": mark(
                "A round opens with at least two more than the number of players: one more if the"
                " bid is pure, and as many as the players on ones."
            ),
        },
    ),
    "patterns": Meaning(
        mark("Whether some hands of five count specially."),
        {
            "off": mark("Every hand counts die by die."),
            "on": mark(
                "Five different faces count as none, and five dice that all match the bid count"
                " as six."
            ),
        },
    ),
    "lives": Meaning(
        mark("How many lives each player has, if they lose lives in place of dice."),
        {
            0: mark("Players lose dice, and have no lives."),
            **{n: LIVES(count=n) for n in range(1, 7)},
        },
    ),
}

# What is said instead at a table where only the player to move may say exact.
IN_TURN: Mapping[tuple[str, int | str], Message] = {
    ("exact", "calza"): mark(
        "On your turn you may say that the bid is exact. If so you regain a lost die; if not you"
        " lose one."
    ),
    ("exact", "spot_on"): mark(
        "On your turn you may say that the bid is exact. If so everyone else loses a die; if not"
        " you lose one."
    ),
}

# What is said instead at a table that plays for lives.
WITH_LIVES: Mapping[tuple[str, int | str], Message] = {
    ("exact", "calza"): mark(
        "You may say that the bid is exact. If so you regain a lost life; if not you lose one."
    ),
    ("exact", "spot_on"): mark(
        "You may say that the bid is exact. If so everyone else loses a life; if not you lose one."
    ),
    ("penalty", "difference"): mark(
        "The loser of a call loses as many lives as the bid was off by, and at least one."
    ),
    ("penalty", "boxed"): mark(
        "The loser of a call loses as many lives as the bid was off by. If the bid was"
        " precisely right, everyone but the bidder loses one."
    ),
}

ABOUT_PRESETS: Mapping[str, Message] = {
    "classic": mark(
        "Five dice, wild ones, a face that never falls, and a face lock on a last die."
    ),
    "common": mark("The usual pub game: the quantity never falls, and a last die changes nothing."),
    "perudo": mark("The Andean game, with biddable aces, palifico rounds and calza."),
    "dudo": mark("The Chilean game, with paso, calza out of turn, and the blind round of obligar."),
    "dahua": mark("The Chinese bar game, with pure (zhai) bids, three lives, and calls by anyone."),
    "boxed": mark(
        "The board game, with stars, showing dice to roll again, and losses by the difference."
    ),
}
