"""Who counts as sitting out the clock, in a game with a limit.

`used` is each seat's clock so far, in the same unit as `limit`.
"""

from collections.abc import Sequence

from games.engine.rules import Rules

# Games begun under an earlier rules version know no stalling, and always have a winner on time.
SINCE_VERSION = 2


def most_allowed(seat: int, used: Sequence[int], still_in: Sequence[int], limit: int) -> int:
    """Return an equal share of the limit, or twice the others' mean if that is more."""
    others = [used[other] for other in still_in if other != seat]
    return max(limit // len(used), 2 * sum(others) // len(others))


def stallers(used: Sequence[int], still_in: Sequence[int], limit: int) -> list[int]:
    return [seat for seat in still_in if used[seat] > most_allowed(seat, used, still_in, limit)]


def excuses_bots(rules: Rules) -> bool:
    """Where people may speak out of turn, the server makes bots wait, which is not their fault."""
    return rules.callers != "next" or rules.exact_callers != "next"
