"""The rounds of a game that the engine alone played."""

from itertools import dropwhile

from games.review.turns import rounds_of
from games.verify.claims import Claim
from games.verify.log import Log
from games.verify.replay import replay


def ended_rounds(state, log):
    """`log` is all that followed from `state`, and may start with the deal that led to it."""
    log = dropwhile(lambda event: event.type in ("game_started", "round_started"), log)
    events = Log(Claim({"type": event.type, "data": event.data}) for event in log)
    return list(rounds_of(replay(state, events)))
