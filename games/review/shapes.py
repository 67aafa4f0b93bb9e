"""The shapes of a hint and of a review."""

from typing import Annotated, TypedDict

from games.engine.events import NamedMove


class Advice(TypedDict):
    move: NamedMove
    probability: Annotated[float, "How often `master` makes this move."]


AdviceList = Annotated[list[Advice], "Each move that `master` makes here, likeliest first."]


class BidOdds(TypedDict):
    quantity: int
    face: int
    odds: float


class Hint(TypedDict):
    """All odds go by your hand alone, taking every other die as a fair roll."""

    turn: Annotated[int, "The `turn.number` that it is for."]
    odds: Annotated[float | None, "The chance that the standing bid is true; null if you open."]
    exact_odds: Annotated[float | None, "That it is exactly right; null if you may not say so."]
    bids: Annotated[list[BidOdds], "The chance that each legal bid is true."]
    advice: AdviceList


class ReviewedMove(TypedDict):
    """A bid, a call or an exact, judged only on what its mover knew."""

    round: int
    seat: int
    move: NamedMove
    made_by: Annotated[str, "`player`, `stand_in` or `standing_order`. More may come."]
    odds: Annotated[
        float, "The chance that the bid made or called was true, from the mover's hand alone."
    ]
    exact_odds: Annotated[float | None, "For an exact: the chance that it was exactly right."]
    advice: AdviceList
    loss: Annotated[
        float,
        "The chance of winning the game that it gave up. 0 if `master` also makes it, or if the"
        " player did not make it in person.",
    ]
    grade: Annotated[
        str | None,
        "`best` if `master` also makes it; or `good`, `inaccuracy`, `mistake` or `blunder`, by"
        " the share of the round's stake that it gave up. Null unless made in person.",
    ]


class RoundChances(TypedDict):
    round: int
    seats: Annotated[list[float], "Each seat's chance of winning the game, before the deal."]


class Moment(TypedDict):
    move: Annotated[int, "An index into `moves`."]
    swing: Annotated[float, "What that round as a whole did to the mover's chance of winning."]


Moments = Annotated[
    list[Moment],
    "Up to three, from different rounds: the costliest errors, and then the biggest swings.",
]


class SeatReview(TypedDict):
    """In chances of winning the game: `end = start - loss + gifts + luck + forfeits`."""

    seat: int
    start: float
    end: Annotated[float, "1 for the winner and 0 for the rest, unless the game was cancelled."]
    loss: Annotated[float, "Given up by their own moves."]
    gifts: Annotated[float, "Their share of what the others' moves gave up."]
    luck: Annotated[float, "From the dice, and from guesses that happened to be right or wrong."]
    forfeits: Annotated[float, "From anyone's resigning or forfeiting, and from time being called."]
    moves: Annotated[int, "Those made in person."]
    grades: Annotated[dict[str, int], "How many of those got each grade."]
    moments: Moments


class GameReview(TypedDict):
    """Chances are estimates, which take it that everyone goes on to play as `master` does."""

    moves: list[ReviewedMove]
    chances: list[RoundChances]
    seats: Annotated[list[SeatReview], "Empty if the game never started."]
    moments: Moments


class ReviewProgress(TypedDict):
    rounds: int
    rounds_done: int
