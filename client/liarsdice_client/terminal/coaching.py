"""A hint, and a short review of a game, in words."""

from babel.numbers import format_decimal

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
from liarsdice_client.terminal import bids, language, layout, wording
from liarsdice_client.terminal.console import Console
from liarsdice_client.terminal.language import in_a_row, mark, t

ADVICE_SHOWN = 3
RAREST_ADVICE = 0.005
VERDICTS = {
    "inaccuracy": mark("Inaccuracy, costing {cost}. A master would play: {advice}."),
    "mistake": mark("Mistake, costing {cost}. A master would play: {advice}."),
    "blunder": mark("Blunder, costing {cost}. A master would play: {advice}."),
}
OTHER_VERDICT = mark("It cost {cost}. A master would play: {advice}.")


def _percent(chance: float) -> str:
    """Write a chance, never rounding it to 0% or 100%."""
    if 0 < chance < 0.005:
        return t("under 1%")
    return t("over 99%") if 0.995 <= chance < 1 else f"{chance:.0%}"


def _advice(rules: ResolvedRules, advice: list[Advice]) -> str:
    advice = advice[:1] + [each for each in advice[1:] if each.probability >= RAREST_ADVICE]
    if len(advice) == 1:
        return bids.as_typed(rules, advice[0].move)
    return in_a_row(
        f"{bids.as_typed(rules, each.move)} ({_percent(each.probability)})"
        for each in advice[:ADVICE_SHOWN]
    )


def hint(view: GameView, hint: Hint) -> list[str]:
    lines = []
    if hint.odds is not None and view.round and view.round.bids:
        bid, odds = bids.in_words(view.rules, view.round.bids[-1]), _percent(hint.odds)
        lines.append(
            "  "
            + t("By the dice that you can see, the chance of {bid} is {odds}.", bid=bid, odds=odds)
        )
        if hint.exact_odds is not None:
            lines.append(
                "  " + t("The chance of exactly that is {odds}.", odds=_percent(hint.exact_odds))
            )
    if hint.call_odds is not None and view.round and view.round.passer is not None:
        lines.append(
            "  "
            + t("The chance that the pass is a bluff is {odds}.", odds=_percent(hint.call_odds))
        )
    if hint.pass_odds is not None:
        lines.append(
            "  " + t("A pass would be true.")
            if hint.pass_odds
            else "  " + t("A pass would be a bluff.")
        )
    if hint.advice:
        lines.append(
            "  " + t("A master would play: {advice}.", advice=_advice(view.rules, hint.advice))
        )
    return lines


def review(api: Client, console: Console, game_id: str) -> None:
    view = api.game(game_id)
    if view.over:
        console.say(t("Reviewing the game of {players}...", players=wording.players(view)))
    console.say(*_review(view, api.review(game_id)))


def _review(view: GameView, review: GameReview) -> list[str]:
    if not review.moves:
        return [t("No move was made in it.")]
    if review.judged:
        lines = [t("In points of the chance of winning, as the master bot estimates it:")]
        lines += layout.columns((view.name(seat.seat), _record(seat)) for seat in review.seats)
    else:
        lines = [t("Under these rules, moves get their odds but no verdict.")]
    own = review.seats[view.you.seat].moments if view.you else []
    if moments := own or review.moments:
        lines.append(t("Your moments:") if own else t("The moments:"))
    for moment in moments:
        lines += _moment(view, review.moves[moment.move])
    return lines


def _record(seat: SeatReview) -> str:
    loss, luck = f"{seat.loss * 100:.0f}", f"{round(seat.luck * 100):+}"
    return t(
        "{best} of {moves} moves like a master's, errors cost {loss}, luck {luck}",
        best=seat.grades.get("best", 0),
        moves=seat.moves,
        loss=loss,
        luck=luck,
    )


def _moment(view: GameView, made: ReviewedMove) -> list[str]:
    name, move, odds = (
        view.name(made.seat),
        bids.as_typed(view.rules, made.move),
        _percent(made.odds),
    )
    if made.move.type == "pass" and made.odds:
        lines = ["  " + t("Round {round}, {name}: pass; it was true.", round=made.round, name=name)]
    elif made.move.type == "pass":
        lines = [
            "  " + t("Round {round}, {name}: pass; it was a bluff.", round=made.round, name=name)
        ]
    elif made.move.type == "bid":
        lines = [
            "  "
            + t(
                "Round {round}, {name}: {move}; the chance of it was {odds}.",
                round=made.round,
                name=name,
                move=move,
                odds=odds,
            )
        ]
    elif made.doubts_pass:
        lines = [
            "  "
            + t(
                "Round {round}, {name}: {move}; the chance of a true pass was {odds}.",
                round=made.round,
                name=name,
                move=move,
                odds=odds,
            )
        ]
    elif made.out_of_turn:
        lines = [
            "  "
            + t(
                "Round {round}, {name}: {move} out of turn; the bid's chance was {odds}.",
                round=made.round,
                name=name,
                move=move,
                odds=odds,
            )
        ]
    else:
        lines = [
            "  "
            + t(
                "Round {round}, {name}: {move}; the chance of the bid was {odds}.",
                round=made.round,
                name=name,
                move=move,
                odds=odds,
            )
        ]
    if made.grade and made.grade != "best":
        cost = format_decimal(made.loss * 100, "0.0", language.locale(language.current()))
        verdict = VERDICTS.get(made.grade, OTHER_VERDICT)
        lines.append("    " + verdict(cost=cost, advice=_advice(view.rules, made.advice)))
    return lines
