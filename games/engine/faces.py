"""What the faces do under a table's rules: their ranks, which are wild, and which can be bid."""

from games.engine.rules import FACES, Rules

FACE_NAMES = {1: "ones", 2: "twos", 3: "threes", 4: "fours", 5: "fives", 6: "sixes"}


def bid_in_words(quantity: int, face: int) -> str:
    name = FACE_NAMES[face]
    if quantity == 1:
        name = "six" if face == 6 else name.removesuffix("s")
    return f"{quantity} {name}"


def ranked(rules: Rules) -> tuple[int, ...]:
    """Return every face, lowest first."""
    return (*FACES[1:], 1) if rules.ones in ("high", "zhai") else FACES


def ones_are_wild(rules: Rules, *, palifico: bool) -> bool:
    return rules.ones != "plain" and not palifico


def is_biddable(rules: Rules, face: int, *, ones_wild: bool) -> bool:
    """Whether the face can be bid at some point of a round, if not as its opening."""
    return not (face == 1 and ones_wild and rules.ones == "wild")


def last_die_locks(rules: Rules) -> bool:
    return rules.last_die == "face_lock"


def caption(rules: Rules, *, ones_wild: bool) -> str:
    """Return a few words on what ones do, to show during a round."""
    if not ones_wild:
        return "Ones are not wild"
    if rules.ones == "stars":
        return "Stars are wild"
    return "Ones are wild and high" if rules.ones in ("high", "zhai") else "Ones are wild"
