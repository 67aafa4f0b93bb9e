"""Which positions can be judged. In the others a move gets its odds and no verdict."""

from games.bots.master import duels
from games.bots.master.coverage import networks_can_play
from games.engine.hands import FULL_HAND
from games.engine.views import TurnView

# At a larger table one move counts for little, and playing its round out takes too long.
MOST_PLAYERS = 4


def live_seats(view: TurnView) -> list[int]:
    return [seat for seat, dice in enumerate(view.dice_counts) if dice]


def duel_dice(view: TurnView) -> duels.Dice:
    """Return the dice of the last two players, the opener's first."""
    opener = view.dice_counts[view.bids[0].seat if view.bids else view.seat]
    return opener, view.dice_in_play - opener


def is_solved(view: TurnView) -> bool:
    return len(live_seats(view)) == 2 and duels.is_solved(view.rules, duel_dice(view))


def covers(view: TurnView) -> bool:
    """Whether all that can follow in the round is played by one table, or by one network.

    With two players left, nobody can pass, play blind or speak out of turn.
    """
    if view.on_turn and is_solved(view):
        return True
    rules, players = view.rules, len(live_seats(view))
    if not networks_can_play(view) or rules.lives or rules.exact_callers == "others":
        return False
    return players == 2 or (
        players <= MOST_PLAYERS
        and (rules.callers, rules.exact_callers, rules.direction) == ("next", "next", "up")
        and (rules.passing == "off" or FULL_HAND not in view.dice_counts)
    )
