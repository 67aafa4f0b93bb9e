"""What the `master` bot thinks: a hint in a game, and a review after it."""

from typing import Any

from liarsdice_client.models.base import Model
from liarsdice_client.models.rounds import NamedMove


class Advice(Model):
    move: NamedMove
    probability: float


class RerollOdds(Model):
    """The dice to show with a bid, and its odds once the rest are rolled again."""

    show: list[int]
    odds: float


class BidOdds(Model):
    quantity: int
    face: int
    odds: float
    reroll: RerollOdds | None = None


class Hint(Model):
    """`odds` is the chance that the standing bid is true. The likeliest `advice` comes first.

    `call_odds` is the chance that a call wins, and `pass_odds` that a pass of yours is true.
    """

    turn: int
    odds: float | None
    exact_odds: float | None
    call_odds: float | None
    pass_odds: float | None
    bids: list[BidOdds]
    pure_bids: list[BidOdds]
    advice: list[Advice]


class Why(Model):
    reason: str
    values: dict[str, Any]


class ReviewedMove(Model):
    """`loss` is the chance of winning the game that it gave up: `chance_before - chance_after`.

    Those two, `grade` and the sentence `why` are None unless the move was judged.
    """

    round: int
    seat: int
    move: NamedMove
    made_by: str
    odds: float
    exact_odds: float | None
    advice: list[Advice]
    chance_before: float | None
    chance_after: float | None
    loss: float
    edge: float
    grade: str | None
    why: str | None
    why_reason: Why | None
    manner: str | None = None
    master_manners: dict[str, float] | None = None
    out_of_turn: bool = False
    doubts_pass: bool = False


class RoundChances(Model):
    round: int
    seats: list[float]


class Moment(Model):
    """`move` is an index into the review's `moves`.

    `cause` is `error`, `gift`, `luck` or `unjudged`. `change` is what that did to the mover's
    chance of winning, and `swing` is what the whole round did.
    """

    move: int
    swing: float
    cause: str
    change: float


class SeatReview(Model):
    """`end = start - loss + gifts + luck + forfeits`. `loss` sums the moves' `loss - edge`."""

    seat: int
    start: float
    end: float
    loss: float
    gifts: float
    luck: float
    forfeits: float
    moves: int
    grades: dict[str, int]
    moments: list[Moment]


class GameReview(Model):
    """Unless it is `judged`, some of its moves have odds but no advice, loss or grade."""

    judged: bool = True
    moves: list[ReviewedMove]
    chances: list[RoundChances]
    seats: list[SeatReview]
    moments: list[Moment]
