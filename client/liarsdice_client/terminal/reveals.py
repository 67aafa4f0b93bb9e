"""The end of a round, in words: the hands, why they count as they do, and who pays."""

from liarsdice_client.models import DiceChange, GameView, Outcome, PlacedBid
from liarsdice_client.terminal import bids, layout
from liarsdice_client.terminal.language import mark, t, tn

VOID = {
    "time": mark("The round is void (time was called)."),
    "resign": mark("The round is void (a player resigned)."),
    "cancel": mark("The round is void (the game was cancelled)."),
    "forfeit": mark("The round is void (a player forfeited)."),
}


def reveal(view: GameView, outcome: Outcome) -> list[str]:
    bid, count, doubted = outcome.bid, outcome.count, outcome.doubted_pass
    if bid is None or count is None or outcome.by is None:
        lines = [
            str(VOID.get(outcome.ended_by, t("The round is void."))),
            *_hands(view, outcome, set()),
        ]
    elif doubted:
        passer = view.name(doubted.seat)
        lines = [
            _challenge(outcome, view.name(outcome.by)),
            *_hands(view, outcome, set()),
            t(
                "The pass was true: {passer} held five different faces, five alike, or three and "
                "two.",
                passer=passer,
            )
            if doubted.held
            else t(
                "The pass was a bluff: {passer} did not hold five different faces, five alike, or"
                " three and two.",
                passer=passer,
            ),
        ]
    else:
        counted = {bid.face, 1} if outcome.ones_wild else {bid.face}
        lines = [
            _challenge(outcome, view.name(outcome.by)),
            *_hands(view, outcome, counted),
            *_counting(view, outcome, bid),
            t(
                "The bid was {bid}; the count is {count}.",
                bid=bids.in_words(view.rules, bid),
                count=count,
            ),
            *_stakes(view, outcome, bid),
        ]
    return lines + [_change(view, change) for change in outcome.changes]


def _challenge(outcome: Outcome, name: str) -> str:
    if outcome.ended_by != "call":
        if outcome.out_of_turn:
            return t("Exact! Claimed by {name}, out of turn.", name=name)
        if outcome.auto:
            return t("Exact! Claimed by {name} (automatic).", name=name)
        return t("Exact! Claimed by {name}.", name=name)
    if outcome.out_of_turn:
        return t("Liar! Called by {name}, out of turn.", name=name)
    if outcome.standing_order:
        return t("Liar! Called by {name} (standing order).", name=name)
    return (
        t("Liar! Called by {name} (automatic).", name=name)
        if outcome.auto
        else t("Liar! Called by {name}.", name=name)
    )


def _hands(view: GameView, outcome: Outcome, counted: set[int]) -> list[str]:
    """Show every hand, with brackets round each die that counts."""
    width = max(layout.width(seat.player.username) for seat in view.seats)
    lines = []
    for hand in outcome.hands:
        shown = ""
        for face in hand.dice:
            die = bids.die(view.rules, face)
            shown += f"[{die}]" if face in counted and hand.counts != 0 else f" {die} "
        lines.append(f"  {layout.padded(view.name(hand.seat), width)}  {shown}".rstrip())
    return lines


def _counting(view: GameView, outcome: Outcome, bid: PlacedBid) -> list[str]:
    """Say why the count differs from that of the matching dice and the ones, if it does."""
    lines = [t("The bid was pure, so ones do not count.")] if bid.pure and bid.face != 1 else []
    for hand in outcome.hands:
        name = view.name(hand.seat)
        if hand.counts == 0 and len(set(hand.dice)) == len(hand.dice) == 5:
            lines.append(t("{name} holds five different faces, which count as none.", name=name))
        elif hand.counts and hand.counts > len(hand.dice):
            lines.append(t("{name} holds five dice that all match, which count as six.", name=name))
    return lines


def _stakes(view: GameView, outcome: Outcome, bid: PlacedBid) -> list[str]:
    """Say why a call costs more than usual, if it does."""
    if outcome.ended_by != "call":
        return []
    lines = []
    if view.rules.penalty == "boxed" and outcome.count == bid.quantity:
        lines.append(t("The bid was precisely right, so everyone but the bidder loses."))
    if view.rules.callers == "doubled" and outcome.out_of_turn:
        lines.append(t("A call out of turn costs its loser twice as much."))
    return lines


def _change(view: GameView, change: DiceChange) -> str:
    name, count = view.name(change.seat), abs(change.delta)
    if view.rules.lives and change.delta < 0:
        return tn(
            "{name} loses {count} life.", "{name} loses {count} lives.", name=name, count=count
        )
    if view.rules.lives:
        return tn(
            "{name} regains {count} life.", "{name} regains {count} lives.", name=name, count=count
        )
    if change.delta < 0:
        return tn("{name} loses {count} die.", "{name} loses {count} dice.", name=name, count=count)
    return tn("{name} regains {count} die.", "{name} regains {count} dice.", name=name, count=count)
