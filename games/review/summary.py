"""From a game's judged moves: its chances round by round, luck against play, and its moments."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from games.review.chances import chances_before
from games.review.shapes import (
    DIGITS,
    ERRORS,
    GRADES,
    GameReview,
    Moment,
    ReviewedMove,
    SeatReview,
)
from games.review.turns import PLAYER, EndedRound

MOMENTS = 3


@dataclass(slots=True)
class _Share:
    """What one round did to one seat's chance of winning."""

    swing: float
    loss: float = 0.0
    gifts: float = 0.0
    # A rival's move was graded as an error.
    helped: bool = False

    @property
    def rest(self) -> float:
        return self.swing + self.loss - self.gifts


def summarise(
    rounds: Sequence[EndedRound], moves: list[ReviewedMove], winner: int | None
) -> GameReview:
    if not rounds:
        return {"moves": [], "chances": [], "seats": [], "moments": []}
    game = _Game(rounds, moves, winner)
    return {
        "moves": moves,
        "chances": [
            {"round": each.number, "seats": game.chances[each.number - 1]} for each in rounds
        ],
        "seats": [game.seat_review(seat) for seat in game.seats],
        "moments": game.moments(game.seats),
        "judged": not game.unjudged_rounds,
    }


class _Game:
    def __init__(
        self, rounds: Sequence[EndedRound], moves: list[ReviewedMove], winner: int | None
    ) -> None:
        self.rounds, self.moves = rounds, moves
        self.seats = range(len(rounds[0].dealt.seats))
        self.unjudged_rounds = {move["round"] for move in moves if not move["advice"]}
        # Before each round, and then at the end. A cancelled game ends as its last round began.
        self.chances = [
            [round(chance, DIGITS) for chance in chances_before(each.dealt)] for each in rounds
        ]
        won = [float(seat == winner) for seat in self.seats]
        self.chances.append(self.chances[-1] if winner is None else won)
        # By round and then seat.
        self.shares = [
            [_Share(after[seat] - before[seat]) for seat in self.seats]
            for before, after in zip(self.chances, self.chances[1:], strict=False)
        ]
        for move in moves:
            self._share_out(move)

    def _share_out(self, move: ReviewedMove) -> None:
        """What a move gives up goes to the other seats, in proportion to their chances.

        Without its edge, only the moves that do worse than `master`'s would count and never those
        that do better, so luck would not average nothing.
        """
        mover, shares = move["seat"], self.shares[move["round"] - 1]
        chances = self.chances[move["round"] - 1]
        given = move["loss"] - move["edge"]
        if move["made_by"] == PLAYER:
            shares[mover].loss += given
        else:
            shares[mover].gifts -= given
        rivals = [seat for seat in self.seats if seat != mover and chances[seat]]
        whole = sum(chances[seat] for seat in rivals)
        for seat in rivals:
            shares[seat].gifts += given * chances[seat] / whole
            shares[seat].helped |= move["grade"] in ERRORS

    def seat_review(self, seat: int) -> SeatReview:
        shares = [each[seat] for each in self.shares]
        luck = sum(shares[each.number - 1].rest for each in self.rounds if each.played_out)
        forfeits = sum(shares[each.number - 1].rest for each in self.rounds if not each.played_out)
        grades = [self.moves[index]["grade"] for index in self._in_person([seat])]
        return {
            "seat": seat,
            "start": self.chances[0][seat],
            "end": self.chances[-1][seat],
            "loss": round(sum(each.loss for each in shares), DIGITS),
            "gifts": round(sum(each.gifts for each in shares), DIGITS),
            "luck": round(luck, DIGITS),
            "forfeits": round(forfeits, DIGITS),
            "moves": len(grades),
            "grades": {grade: grades.count(grade) for grade in GRADES},
            "moments": self.moments([seat]),
        }

    def moments(self, seats: Container[int]) -> list[Moment]:
        """A round without a costly move is shown by the last move that led to its result."""
        made = {index: self.moves[index] for index in self._in_person(seats)}
        costly = sorted((i for i in made if made[i]["loss"]), key=lambda i: -made[i]["loss"])
        told = {made[index]["round"] for index in costly}
        last = {
            move["round"]: index
            for index, move in made.items()
            if move["round"] not in told and self.rounds[move["round"] - 1].played_out
        }
        swings = sorted(last.values(), key=lambda index: -abs(self._share_of(index).swing))
        return [self._moment(index) for index in (costly + swings)[:MOMENTS]]

    def _moment(self, index: int) -> Moment:
        move, share = self.moves[index], self._share_of(index)
        if move["loss"]:
            cause, change = "error", -move["loss"]
        elif move["round"] in self.unjudged_rounds:
            cause, change = "unjudged", share.swing
        elif min(share.swing, share.gifts) > 0 and (share.helped or share.gifts >= share.rest):
            cause, change = "gift", share.gifts
        else:
            cause, change = "luck", share.rest
        swing, change = round(share.swing, DIGITS), round(change, DIGITS)
        return {"move": index, "swing": swing, "cause": cause, "change": change}

    def _share_of(self, index: int) -> _Share:
        move = self.moves[index]
        return self.shares[move["round"] - 1][move["seat"]]

    def _in_person(self, seats: Container[int]) -> list[int]:
        moves = enumerate(self.moves)
        return [i for i, move in moves if move["made_by"] == PLAYER and move["seat"] in seats]
