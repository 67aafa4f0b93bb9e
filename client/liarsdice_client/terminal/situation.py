"""Where an active game stands, and what the player may do, in words."""

from functools import reduce

from liarsdice_client.models import BidRange, GameView, LegalMoves, RoundView, You
from liarsdice_client.terminal import bids, clocks
from liarsdice_client.terminal.language import in_a_row, listed, t


def describe(view: GameView) -> list[str]:
    if not (view.turn and view.round):
        return []
    turn, you = view.turn, view.you
    left, hand = clocks.time_left(turn.deadline), _hand(view)
    notes = clocks.notes(view, turn) + ([order(view)] if you and you.standing_order else [])
    if you and you.legal:
        lines = [
            " ".join([t("Your turn ({left}).", left=left), hand]),
            *notes,
            *_table(view, view.round, you),
        ]
        lines += _choices(view, you, you.legal)
    else:
        lines = [
            " ".join(
                [t("Waiting for {name} ({left}).", name=view.name(turn.seat), left=left), hand]
            ),
            *notes,
        ]
        lines += _out_of_turn(view, view.round, you) if you else []
    return [f"  {line}".rstrip() for line in lines]


def order(view: GameView) -> str:
    if not (view.you and (call_at := view.you.standing_order)):
        return t("You have no standing order.")
    least = listed((bids.of_face(view.rules, count, face) for face, count in call_at.items()), "or")
    return t("Standing order for this round: call a bid of at least {least}.", least=least)


def _hand(view: GameView) -> str:
    if view.you and view.you.blind:
        return t("You cannot see your dice in this blind round.")
    if view.you and view.you.dice:
        return t("Your dice: {dice}.", dice=bids.hand(view.rules, view.you.dice))
    return ""


def _in_order(view: GameView, first: int, direction: str) -> list[str]:
    """Name those still in, in the order of play."""
    step = -1 if direction == "down" else 1
    seats = [view.seats[(first + step * at) % len(view.seats)] for at in range(len(view.seats))]
    return [seat.player.username for seat in seats if seat.dice_count]


def _table(view: GameView, current: RoundView, you: You) -> list[str]:
    rules, live = view.rules, {s.player.username: s for s in view.seats if s.dice_count}
    if rules.lives:
        lives = in_a_row(f"{name} {seat.lives}" for name, seat in live.items())
        lines = [t("Lives left: {lives}.", lives=lives)]
    else:
        cups = in_a_row(f"{name} {seat.dice_count}" for name, seat in live.items())
        lines = [t("Dice held: {cups}.", cups=cups)]
    if shown := [f"{name} {bids.hand(rules, s.shown)}" for name, s in live.items() if s.shown]:
        lines.append(t("Dice shown: {dice}.", dice=in_a_row(shown)))
    if rules.direction == "opener" and current.bids and len(live) > 2:
        names = in_a_row(_in_order(view, you.seat, current.direction))
        lines.append(t("The turn passes in this order: {names}.", names=names))
    if current.locked_face:
        lines.append(t("The face is locked at {face}.", face=bids.die(rules, current.locked_face)))
    if current.passer is not None:
        passer, bid = view.name(current.passer), bids.in_words(rules, current.bids[-1])
        lines.append(
            t(
                "Raise the bid of {bid}, or type liar to doubt the pass by {passer}.",
                bid=bid,
                passer=passer,
            )
        )
    return lines


def _least(view: GameView, spans: list[BidRange]) -> str:
    return in_a_row(bids.of_face(view.rules, span.min, span.face) for span in spans)


def _choices(view: GameView, you: You, legal: LegalMoves) -> list[str]:
    choices = [t("bid at least {bids}", bids=_least(view, legal.bids))] if legal.bids else []
    choices += [bids.move_word(name) for name, allowed in legal.others.items() if allowed]
    options = reduce(
        lambda one, other: t("{one}; or {other}", one=one, other=other), choices or [""]
    )
    lines = [t("You may: {options}.", options=options)]
    if pure := [span for span in legal.pure_bids if span.face != 1]:
        lines.append(t("With pure after it, a bid needs at least {bids}.", bids=_least(view, pure)))
    if legal.direction:
        _, up, *others = _in_order(view, you.seat, "up")
        if others:
            lines.append(
                t(
                    "{up} moves next. Add down to your bid to send the turn to {down}.",
                    up=up,
                    down=others[-1],
                )
            )
    if legal.show:
        lines.append(t("Add show and some of your dice to your bid, to roll the rest again."))
    return lines


def _out_of_turn(view: GameView, current: RoundView, you: You) -> list[str]:
    if not current.bids:
        return []
    bid, lines = bids.in_words(view.rules, current.bids[-1]), []
    if you.out_of_turn.call and view.rules.callers == "doubled":
        lines.append(t("Type liar now to call {bid} out of turn, at double stakes.", bid=bid))
    elif you.out_of_turn.call:
        lines.append(t("Type liar now to call {bid} out of turn.", bid=bid))
    if you.out_of_turn.exact:
        lines.append(t("Type exact now to claim that {bid} is spot on.", bid=bid))
    return lines
