"""A hint, and a short review of a game, in words."""

from babel.numbers import format_decimal

from liarsdice_client import Client
from liarsdice_client.models import (
    Advice,
    GameReview,
    GameView,
    Hint,
    Moment,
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
    "inaccuracy": mark("Inaccuracy: the chance of winning went from {before} to {after}."),
    "mistake": mark("Mistake: the chance of winning went from {before} to {after}."),
    "blunder": mark("Blunder: the chance of winning went from {before} to {after}."),
}
OTHER_VERDICT = mark("The chance of winning went from {before} to {after}.")
CAUSES = {
    "gift": mark("A rival's gift in that round: {change}."),
    "luck": mark("Luck in that round: {change}."),
}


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
        lines = [t("Under these rules, or with this many players, some moves get no verdict.")]
    own = review.seats[view.you.seat].moments if view.you else []
    if moments := own or review.moments:
        lines.append(t("Your moments:") if own else t("The moments:"))
    for moment in moments:
        made = review.moves[moment.move]
        lines += _moment(view, made) + ["    " + line for line in _verdict(view, made, moment)]
    return lines


def _points(change: float) -> str:
    return f"{round(change * 100):+}"


def _record(seat: SeatReview) -> str:
    return t(
        "{best} of {moves} moves like a master's, errors cost {loss}, gifts {gifts}, luck {luck}",
        best=seat.grades.get("best", 0),
        moves=seat.moves,
        loss=round(seat.loss * 100),
        gifts=_points(seat.gifts),
        luck=_points(seat.luck),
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
    return lines


def _verdict(view: GameView, made: ReviewedMove, moment: Moment) -> list[str]:
    if cause := CAUSES.get(moment.cause):
        return [cause(change=_points(moment.change))]
    if made.chance_before is None or made.chance_after is None:
        return []
    chances = made.chance_before, made.chance_after
    before, after = map(_percent, chances)
    if before == after:
        locale = language.locale(language.current())
        before, after = (format_decimal(each * 100, "0.0", locale) + "%" for each in chances)
    return [
        VERDICTS.get(made.grade or "", OTHER_VERDICT)(before=before, after=after),
        *([made.why] if made.why else []),
        t("A master would play: {advice}.", advice=_advice(view.rules, made.advice)),
    ]
