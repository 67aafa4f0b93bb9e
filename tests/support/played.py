"""An engine's log as the ended rounds that a review is made from, with no database."""

from games.engine.state import Bid
from games.review.turns import EndedRound


def ended_rounds(state, log):
    """`state` is the game as it was first dealt, and `log` all that has happened since."""
    rounds, bids = [], []
    opener, palifico = state.round.opener, state.round.palifico
    for event in log:
        if event.type == "round_started":
            opener, palifico, bids = event.data["opener"], event.data["palifico"], []
        elif event.type == "bid_placed":
            bids.append(Bid(**event.data))
        elif event.type == "round_ended":
            seats = len(state.seats)
            rounds.append(EndedRound(state.rules, seats, opener, palifico, bids, event.data))
    return rounds
