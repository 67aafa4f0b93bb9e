"""What the faces do under a table's rules: their ranks, which are wild, and which can be bid."""

from games.engine.rules import FACES, Rules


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


def role_of_ones(rules: Rules, *, ones_wild: bool) -> str:
    """Return what ones are in a round: `plain`, `wild`, `high` (and wild) or `stars`."""
    if not ones_wild:
        return "plain"
    if rules.ones == "stars":
        return "stars"
    return "high" if rules.ones in ("high", "zhai") else "wild"
