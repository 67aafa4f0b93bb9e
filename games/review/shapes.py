"""The shapes of a hint and of a review."""

from typing import Annotated, Any, NotRequired, TypedDict

from games.engine.events import NamedMove

DIGITS = 6
BEST, GOOD = "best", "good"
# The least share of the round's stake that each gives up. Shares, because a die is worth less at
# a large table, where no single move could otherwise be a blunder.
ERRORS = {"blunder": 0.3, "mistake": 0.15, "inaccuracy": 0.06}
GRADES = (BEST, GOOD, *reversed(ERRORS))
PLAIN, BLUFF, STRETCH = "plain", "bluff", "stretch"


class Advice(TypedDict):
    move: NamedMove
    probability: Annotated[float, "How often `master` makes this move."]


AdviceList = Annotated[list[Advice], "Each move that `master` makes here, likeliest first."]


class RerollOdds(TypedDict):
    """The dice that are best to show with a bid, and its odds if you roll the rest again."""

    show: list[int]
    odds: float


class BidOdds(TypedDict):
    quantity: int
    face: int
    odds: float
    reroll: NotRequired[Annotated[RerollOdds, "Given if you may show dice."]]


class Hint(TypedDict):
    """All odds go by the dice that you can see, taking every other die as a fair roll."""

    turn: Annotated[int, "The `turn.number` that it is for."]
    odds: Annotated[float | None, "The chance that the standing bid is true; null if you open."]
    exact_odds: Annotated[float | None, "That it is exactly right; null if you may not say so."]
    call_odds: Annotated[
        float | None, "That a call wins, which after a pass doubts that pass; null if you open."
    ]
    pass_odds: Annotated[
        float | None, "1 if you hold what a pass claims, or else 0; null if you may not pass."
    ]
    bids: Annotated[list[BidOdds], "The chance that each legal bid is true."]
    pure_bids: Annotated[list[BidOdds], "The same for each bid that may be made pure."]
    advice: AdviceList


class Why(TypedDict):
    reason: Annotated[str, "A stable code, such as `missed_call`. More may come."]
    values: Annotated[dict[str, Any], "The bids and figures that its sentence tells of."]


class ReviewedMove(TypedDict):
    """A bid, a call, an exact or a pass, judged only on what its mover knew."""

    round: int
    seat: int
    move: NamedMove
    made_by: Annotated[str, "`player`, `stand_in` or `standing_order`. More may come."]
    odds: Annotated[
        float, "The chance that the bid or pass made or called was true, by the dice in sight."
    ]
    exact_odds: Annotated[float | None, "For an exact: the chance that it was exactly right."]
    out_of_turn: NotRequired[Annotated[bool, "It was said out of turn."]]
    doubts_pass: NotRequired[Annotated[bool, "The call doubted a pass, and not the bid."]]
    advice: Annotated[
        list[Advice], "What `master` does here, likeliest first. Empty if it cannot judge the move."
    ]
    chance_before: Annotated[
        float | None,
        "The mover's chance of winning the game, given their hand and the bids so far. Null if"
        " the move has no grade.",
    ]
    chance_after: Annotated[float | None, "The same once it is made, and before any dice are seen."]
    loss: Annotated[
        float,
        "The chance of winning the game that it gave up: `chance_before - chance_after`. 0 if"
        " `master` also makes it, or if the move has no grade.",
    ]
    edge: Annotated[
        float,
        "What `loss` leaves out, which may be below 0. `edge - loss` is how much better the move"
        " does than `master`'s own mix of moves.",
    ]
    grade: Annotated[
        str | None,
        "`best` if `master` also makes it; or `good`, `inaccuracy`, `mistake` or `blunder`, by"
        " the share of the round's stake that it gave up. Null unless made in person and"
        " judged.",
    ]
    why: Annotated[str | None, "One sentence in the reader's language, if the move has a grade."]
    why_reason: Annotated[Why | None, "The same for programs."]
    manner: NotRequired[
        Annotated[
            str,
            "Given with a grade. A bid is `plain` if it is about as likely as the safest one."
            " A riskier bid is a `stretch` if the hand backs its face as well, or else a `bluff`."
            " Any other move has its type.",
        ]
    ]
    master_manners: NotRequired[
        Annotated[dict[str, float], "How often `master` moves in each manner here."]
    ]


class RoundChances(TypedDict):
    round: int
    seats: Annotated[list[float], "Each seat's chance of winning the game, before the deal."]


class Moment(TypedDict):
    move: Annotated[int, "An index into `moves`."]
    swing: Annotated[float, "What that round as a whole did to the mover's chance of winning."]
    cause: Annotated[
        str,
        "`error` if the move gave something up. Otherwise what swung the round: a rival's `gift`,"
        " `luck`, or `unjudged` if the two cannot be told apart.",
    ]
    change: Annotated[float, "What that cause alone did to the mover's chance of winning."]


Moments = Annotated[
    list[Moment],
    "Up to three: the costliest moves, and then the biggest swings of other rounds.",
]


class SeatReview(TypedDict):
    """In chances of winning the game: `end = start - loss + gifts + luck + forfeits`."""

    seat: int
    start: float
    end: Annotated[float, "1 for the winner and 0 for the rest, unless the game was cancelled."]
    loss: Annotated[
        float,
        "Given up by the moves that they made in person: the sum of `loss - edge`. It is below 0 if"
        " they did better than `master` would.",
    ]
    gifts: Annotated[
        float, "Their share of what the others' moves gave up, less what was given up for them."
    ]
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
    judged: NotRequired[
        Annotated[
            bool,
            "False if `master` could not judge some moves under these rules. Those have odds but"
            " no grade, and `luck` includes how well they were played. True if absent.",
        ]
    ]


class ReviewProgress(TypedDict):
    rounds: int
    rounds_done: int
