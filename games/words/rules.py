"""A table's rules in words."""

from games.engine.faces import role_of_ones
from games.engine.rules import Rules, changed
from games.words.meanings import IN_TURN, MEANINGS, WITH_LIVES
from languages.messages import mark

# A few words on what ones do, to show during a round.
CAPTIONS = {
    "plain": mark("Ones are not wild"),
    "wild": mark("Ones are wild"),
    "high": mark("Ones are wild and high"),
    "stars": mark("Stars are wild"),
}


def differences(rules: Rules) -> list[str]:
    """Say, for each option that is not the classic one, what it means."""
    instead = WITH_LIVES if rules.lives else IN_TURN if rules.exact_callers == "next" else {}
    return [
        str(instead.get((name, value), MEANINGS[name].values[value]))
        for name, value in changed(rules).items()
    ]


def caption(rules: Rules, *, ones_wild: bool) -> str:
    return str(CAPTIONS[role_of_ones(rules, ones_wild=ones_wild)])
