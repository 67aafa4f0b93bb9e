"""A hint, and a short review of a game, in words."""

from liarsdice_client import Client
from liarsdice_client.models import (
    Advice,
    GameReview,
    GameView,
    Hint,
    NamedMove,
    ReviewedMove,
    SeatReview,
)
from liarsdice_client.terminal import wording
from liarsdice_client.terminal.console import Console

ADVICE_SHOWN = 3


def _percent(chance: float) -> str:
    """Write a chance, never rounding it to 0% or 100%."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def _move(move: NamedMove) -> str:
    if move.type == "bid":
        return wording.of_face(move.quantity, move.face)
    return wording.move_word(move.type)


def _advice(advice: list[Advice]) -> str:
    if len(advice) == 1:
        return _move(advice[0].move)
    shown = advice[:ADVICE_SHOWN]
    return ", ".join(f"{_move(each.move)} ({_percent(each.probability)})" for each in shown)


def hint(view: GameView, hint: Hint) -> list[str]:
    lines = []
    if hint.odds is not None and view.round and view.round.bids:
        bid = wording.of_face(view.round.bids[-1].quantity, view.round.bids[-1].face)
        exact = "" if hint.exact_odds is None else f"; of exactly that, {_percent(hint.exact_odds)}"
        lines.append(f"  By your dice, the chance of {bid} is {_percent(hint.odds)}{exact}.")
    return [*lines, f"  A master would play: {_advice(hint.advice)}."]


def review(api: Client, console: Console, game_id: str) -> None:
    view = api.game(game_id)
    if view.over:
        console.say(f"Reviewing the game of {wording.players(view)}...")
    console.say(*_review(view, api.review(game_id)))


def _review(view: GameView, review: GameReview) -> list[str]:
    if not review.moves:
        return ["No move was made in it."]
    width = max(len(seat.player.username) for seat in view.seats)
    lines = ["In points of the chance of winning, as the master bot estimates it:"]
    lines += [f"  {view.name(seat.seat):{width}}  {_record(seat)}" for seat in review.seats]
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
    bid = "it" if made.move.type == "bid" else "the bid"
    odds = f"the chance of {bid} was {_percent(made.odds)}"
    lines = [f"  Round {made.round}, {view.name(made.seat)}: {_move(made.move)}; {odds}."]
    if made.grade and made.grade != "best":
        cost = f"{made.grade.capitalize()}, costing {made.loss * 100:.1f}"
        lines.append(f"    {cost}. A master would play: {_advice(made.advice)}.")
    return lines
