"""Picks the one fact that best explains a move's verdict. `wording` has a sentence for each."""

from typing import Any

from games.bots.odds import held, unseen_dice
from games.engine.commands import Exact, Move, PlaceBid
from games.engine.state import Bid
from games.engine.views import TurnView
from games.review import odds
from games.review.reading import Reading, plain
from games.review.shapes import Why

# Two chances that differ by this much tell a different story.
TELLING = 0.15


def explain(reading: Reading, move: Move, better: Move | None) -> Why:
    """`better` is what `master` mostly does instead, if the move was an error."""
    view = reading.view
    if isinstance(move, PlaceBid):
        return _bid(reading, move, better)
    standing = plain(view.bids[-1])
    if move == Exact():
        return _exactness("exact_chance", reading, standing)
    if better is None or odds.of_bid(view, standing) == 1:
        return _truth(reading, standing)
    if better == Exact():
        return _exactness("missed_exact", reading, standing)
    true = reading.chance_true(standing)
    if isinstance(better, PlaceBid) and true < 0.5 + TELLING:
        return _why("raise_was_better", view, standing, better, chance=round(1 - true, 2))
    return _truth(reading, standing, pointing=1)


def _bid(reading: Reading, bid: PlaceBid, better: Move | None) -> Why:
    view, true = reading.view, reading.chance_true(bid)
    if better is None:
        return _truth(reading, bid)
    if better == Exact():
        return _exactness("missed_exact", reading, plain(view.bids[-1]))
    if not isinstance(better, PlaceBid):
        return _missed_call(reading, plain(view.bids[-1]))
    if true < min(0.5, reading.chance_true(better) - TELLING):
        return _truth(reading, bid, pointing=-1)
    if held(view, better.face, better.pure) > held(view, bid.face, bid.pure):
        return _why("stronger_face", view, bid, better)
    if true > max(0.5, reading.chance_true(better) + TELLING):
        return _why("too_safe", view, bid, better)
    return _why("poor_follow_up", view, bid, better)


def _missed_call(reading: Reading, standing: PlaceBid) -> Why:
    view, fair = reading.view, odds.of_bid(reading.view, standing)
    if fair == 0:
        return _why("missed_sure_call", view, standing)
    false = 1 - reading.chance_true(standing)
    if false < 0.5:
        return _why("no_good_raise", view, standing, chance=round(false, 2))
    needed, unseen = _needed(view, standing), unseen_dice(view)
    if fair < 0.5 and unseen > 1 and view.rules.patterns == "off":
        return _why("missed_call", view, standing, count=needed, unseen=unseen)
    return _why("missed_call_by_bids", view, standing, chance=round(false, 2))


def _truth(reading: Reading, bid: PlaceBid, *, pointing: int = 0) -> Why:
    """Say what the bid needed, or else what the bidding showed, if that points the given way."""
    view, fair, true = reading.view, odds.of_bid(reading.view, bid), reading.chance_true(bid)
    needed, unseen = _needed(view, bid), unseen_dice(view)
    if fair == 1:
        return _why("bid_in_hand", view, bid)
    if fair == 0:
        return _why("bid_out_of_reach", view, bid, short=needed, count=unseen)
    if pointing * (true - fair) > TELLING:
        reason = "bids_pointed_to" if pointing > 0 else "bids_pointed_away"
        return _why(reason, view, bid, chance=round(true, 2))
    if view.rules.patterns == "on":
        return _why("bid_chance", view, bid, chance=round(fair, 2))
    if unseen == 1:
        return _why("last_die_needed", view, bid)
    reason = "dice_needed" if needed < bid.quantity else "none_held"
    return _why(reason, view, bid, count=needed, unseen=unseen)


def _exactness(reason: str, reading: Reading, bid: PlaceBid) -> Why:
    if odds.of_exact(reading.view) == 0:
        return _why("exact_impossible", reading.view, bid)
    chance = float(reading.counts(bid)[bid.quantity])
    return _why(reason, reading.view, bid, chance=round(chance, 2))


def _needed(view: TurnView, bid: PlaceBid) -> int:
    return bid.quantity - held(view, bid.face, bid.pure)


def _why(
    reason: str, view: TurnView, bid: PlaceBid, better: PlaceBid | None = None, **figures: float
) -> Why:
    """Every reason tells of one bid, and of what the hand holds towards it or the `better` one."""
    counted = better or bid
    matched = held(view, counted.face, counted.pure)
    values: dict[str, Any] = {"bid": _data(view, bid), **figures}
    values["held"] = _data(view, PlaceBid(matched, counted.face))
    values["held"]["wild"] = matched > view.hand.count(counted.face) and 1 in view.hand
    if better:
        values["better"] = _data(view, better)
    return {"reason": reason, "values": values}


def _data(view: TurnView, bid: Bid | PlaceBid) -> dict[str, Any]:
    marks = {"pure": bid.pure, "stars": bid.face == 1 and view.rules.ones == "stars"}
    return {"quantity": bid.quantity, "face": bid.face} | {k: True for k in marks if marks[k]}
