"""A hint, and a short review of a game, in words."""

from liarsdice_client import Client
from liarsdice_client.models import (
    Advice,
    GameReview,
    GameView,
    Hint,
    ResolvedRules,
    ReviewedMove,
    SeatReview,
)
from liarsdice_client.terminal import bids, wording
from liarsdice_client.terminal.console import Console

ADVICE_SHOWN = 3
RAREST_ADVICE = 0.005


def _percent(chance: float) -> str:
    """Write a chance, never rounding it to 0% or 100%."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def _advice(rules: ResolvedRules, advice: list[Advice]) -> str:
    advice = advice[:1] + [each for each in advice[1:] if each.probability >= RAREST_ADVICE]
    if len(advice) == 1:
        return bids.as_typed(rules, advice[0].move)
    return ", ".join(
        f"{bids.as_typed(rules, each.move)} ({_percent(each.probability)})"
        for each in advice[:ADVICE_SHOWN]
    )


def hint(view: GameView, hint: Hint) -> list[str]:
    lines = []
    if hint.odds is not None and view.round and view.round.bids:
        bid, odds = bids.in_words(view.rules, view.round.bids[-1]), _percent(hint.odds)
        lines.append(f"  By the dice that you can see, the chance of {bid} is {odds}.")
        if hint.exact_odds is not None:
            lines.append(f"  The chance of exactly that is {_percent(hint.exact_odds)}.")
    if hint.call_odds is not None and view.round and view.round.passer is not None:
        lines.append(f"  The chance that the pass is a bluff is {_percent(hint.call_odds)}.")
    if hint.pass_odds is not None:
        lines.append("  A pass would be true." if hint.pass_odds else "  A pass would be a bluff.")
    if hint.advice:
        lines.append(f"  A master would play: {_advice(view.rules, hint.advice)}.")
    return lines


def review(api: Client, console: Console, game_id: str) -> None:
    view = api.game(game_id)
    if view.over:
        console.say(f"Reviewing the game of {wording.players(view)}...")
    console.say(*_review(view, api.review(game_id)))


def _review(view: GameView, review: GameReview) -> list[str]:
    if not review.moves:
        return ["No move was made in it."]
    if review.judged:
        width = max(len(seat.player.username) for seat in view.seats)
        lines = ["In points of the chance of winning, as the master bot estimates it:"]
        lines += [f"  {view.name(seat.seat):{width}}  {_record(seat)}" for seat in review.seats]
    else:
        lines = ["Under these rules, moves get their odds but no verdict."]
    own = review.seats[view.you.seat].moments if view.you else []
    if moments := own or review.moments:
        lines.append("Your moments:" if own else "The moments:")
    for moment in moments:
        lines += _moment(view, review.moves[moment.move])
    return lines


def _record(seat: SeatReview) -> str:
    best = f"{seat.grades.get('best', 0)} of {seat.moves} moves like a master's"
    return f"{best}, errors cost {seat.loss * 100:.0f}, luck {round(seat.luck * 100):+}"


def _moment(view: GameView, made: ReviewedMove) -> list[str]:
    name, move, odds = (
        view.name(made.seat),
        bids.as_typed(view.rules, made.move),
        _percent(made.odds),
    )
    if made.move.type == "pass" and made.odds:
        lines = [f"  Round {made.round}, {name}: pass; it was true."]
    elif made.move.type == "pass":
        lines = [f"  Round {made.round}, {name}: pass; it was a bluff."]
    elif made.move.type == "bid":
        lines = [f"  Round {made.round}, {name}: {move}; the chance of it was {odds}."]
    elif made.doubts_pass:
        lines = [f"  Round {made.round}, {name}: {move}; the chance of a true pass was {odds}."]
    elif made.out_of_turn:
        lines = [f"  Round {made.round}, {name}: {move} out of turn; the bid's chance was {odds}."]
    else:
        lines = [f"  Round {made.round}, {name}: {move}; the chance of the bid was {odds}."]
    if made.grade and made.grade != "best":
        cost = f"{made.grade.capitalize()}, costing {made.loss * 100:.1f}"
        lines.append(f"    {cost}. A master would play: {_advice(view.rules, made.advice)}.")
    return lines
