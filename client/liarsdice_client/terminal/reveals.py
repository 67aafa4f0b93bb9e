"""The end of a round, in words: the hands, why they count as they do, and who pays."""

from liarsdice_client.models import DiceChange, GameView, Outcome, PlacedBid
from liarsdice_client.terminal import bids


def reveal(view: GameView, outcome: Outcome) -> list[str]:
    bid, count, doubted = outcome.bid, outcome.count, outcome.doubted_pass
    if bid is None or count is None or outcome.by is None:
        why = "time was called" if outcome.ended_by == "time" else outcome.ended_by
        lines = [f"The round is void ({why}).", *_hands(view, outcome, set())]
    elif doubted:
        passer = view.name(doubted.seat)
        lines = [
            _challenge(outcome, view.name(outcome.by)),
            *_hands(view, outcome, set()),
            f"The pass was true: {passer} held five different faces, five alike, or three and two."
            if doubted.held
            else f"The pass was a bluff: {passer} did not hold five different faces, five alike,"
            " or three and two.",
        ]
    else:
        counted = {bid.face, 1} if outcome.ones_wild else {bid.face}
        lines = [
            _challenge(outcome, view.name(outcome.by)),
            *_hands(view, outcome, counted),
            *_counting(view, outcome, bid),
            f"The bid was {bids.in_words(view.rules, bid)}; the count is {count}.",
            *_stakes(view, outcome, bid),
        ]
    return lines + [_change(view, change) for change in outcome.changes]


def _challenge(outcome: Outcome, name: str) -> str:
    if outcome.ended_by != "call":
        claim = outcome.ended_by.capitalize()
        if outcome.out_of_turn:
            return f"{claim}! Claimed by {name}, out of turn."
        if outcome.auto:
            return f"{claim}! Claimed by {name} (automatic)."
        return f"{claim}! Claimed by {name}."
    if outcome.out_of_turn:
        return f"Liar! Called by {name}, out of turn."
    if outcome.standing_order:
        return f"Liar! Called by {name} (standing order)."
    return f"Liar! Called by {name} (automatic)." if outcome.auto else f"Liar! Called by {name}."


def _hands(view: GameView, outcome: Outcome, counted: set[int]) -> list[str]:
    """Show every hand, with brackets round each die that counts."""
    width = max(len(seat.player.username) for seat in view.seats)
    lines = []
    for hand in outcome.hands:
        shown = ""
        for face in hand.dice:
            die = bids.die(view.rules, face)
            shown += f"[{die}]" if face in counted and hand.counts != 0 else f" {die} "
        lines.append(f"  {view.name(hand.seat):{width}}  {shown}".rstrip())
    return lines


def _counting(view: GameView, outcome: Outcome, bid: PlacedBid) -> list[str]:
    """Say why the count differs from that of the matching dice and the ones, if it does."""
    lines = ["The bid was pure, so ones do not count."] if bid.pure and bid.face != 1 else []
    for hand in outcome.hands:
        name = view.name(hand.seat)
        if hand.counts == 0 and len(set(hand.dice)) == len(hand.dice) == 5:
            lines.append(f"{name} holds five different faces, which count as none.")
        elif hand.counts and hand.counts > len(hand.dice):
            lines.append(f"{name} holds five dice that all match, which count as six.")
    return lines


def _stakes(view: GameView, outcome: Outcome, bid: PlacedBid) -> list[str]:
    """Say why a call costs more than usual, if it does."""
    if outcome.ended_by != "call":
        return []
    lines = []
    if view.rules.penalty == "boxed" and outcome.count == bid.quantity:
        lines.append("The bid was precisely right, so everyone but the bidder loses.")
    if view.rules.callers == "doubled" and outcome.out_of_turn:
        lines.append("A call out of turn costs its loser twice as much.")
    return lines


def _change(view: GameView, change: DiceChange) -> str:
    name, count = view.name(change.seat), abs(change.delta)
    amount = bids.lives(count) if view.rules.lives else bids.dice(count)
    return f"{name} loses {amount}." if change.delta < 0 else f"{name} regains {amount}."
