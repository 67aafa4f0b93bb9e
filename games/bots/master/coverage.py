"""Which positions `master` has learned. In the others it reasons as `hard` does."""

from games.engine.hands import FULL_HAND
from games.engine.rules import Rules
from games.engine.views import TurnView


def networks_know(rules: Rules) -> bool:
    """Whether bids are ranked, counted and paid for as in the games that trained the networks."""
    return (
        rules.ones in ("wild", "plain", "aces", "high")
        and rules.penalty != "boxed"
        and (rules.reroll, rules.opening, rules.patterns) == ("off", "any", "off")
    )


def networks_can_play(view: TurnView) -> bool:
    """Whether a network can read the position. It may still not know every move that is open."""
    blind_round = view.palifico and view.rules.last_die == "obligar"
    return view.on_turn and networks_know(view.rules) and not blind_round and not view.passes


def is_boxed_duel(view: TurnView) -> bool:
    """Whether two players are left in a game that is, for two, the boxed game."""
    rules = view.rules
    return (
        sum(map(bool, view.dice_counts)) == 2
        and max(view.dice_counts) <= FULL_HAND
        and (rules.ones, rules.reroll, rules.exact, rules.opening)
        == ("stars", "show", "off", "any")
        and rules.penalty != "one"
        and rules.last_die != "face_lock"
        and not rules.lives
    )
