"""From a game's judged moves: its chances round by round, luck against play, and its moments."""

from collections.abc import Iterable, Sequence

from games.review.chances import chances_before
from games.review.hints import DIGITS
from games.review.shapes import GameReview, Moment, ReviewedMove, SeatReview
from games.review.turns import PLAYER, EndedRound
from games.review.verdicts import ERRORS, GRADES

MOMENTS = 3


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
        "seats": [game.seat_review(seat) for seat in range(len(game.chances[0]))],
        "moments": game.moments(range(len(moves))),
        "judged": all(move["advice"] for move in moves),
    }


class _Game:
    def __init__(
        self, rounds: Sequence[EndedRound], moves: list[ReviewedMove], winner: int | None
    ) -> None:
        self.rounds, self.moves = rounds, moves
        # Before each round, and then at the end. A cancelled game ends as its last round began.
        self.chances = [
            [round(chance, DIGITS) for chance in chances_before(each.dealt)] for each in rounds
        ]
        won = [float(seat == winner) for seat in range(len(self.chances[0]))]
        self.chances.append(self.chances[-1] if winner is None else won)
        self.losses = [[0.0] * len(won) for _ in rounds]
        self.moves_by: list[list[int]] = [[] for _ in won]
        for index, move in enumerate(moves):
            self.losses[move["round"] - 1][move["seat"]] += move["loss"]
            if move["made_by"] == PLAYER:
                self.moves_by[move["seat"]].append(index)

    def swing(self, number: int, seat: int) -> float:
        return self.chances[number][seat] - self.chances[number - 1][seat]

    def gifts(self, number: int, seat: int) -> float:
        """Return a seat's share of what the others gave up, in proportion to its chance."""
        chances = self.chances[number - 1]
        return sum(
            loss * chances[seat] / rest
            for giver, loss in enumerate(self.losses[number - 1])
            if giver != seat and (rest := sum(chances) - chances[giver]) > 0
        )

    def seat_review(self, seat: int) -> SeatReview:
        loss = gifts = luck = forfeits = 0.0
        for each in self.rounds:
            lost, given = self.losses[each.number - 1][seat], self.gifts(each.number, seat)
            loss, gifts = loss + lost, gifts + given
            rest = self.swing(each.number, seat) + lost - given
            if each.played_out:
                luck += rest
            else:
                forfeits += rest
        grades = [self.moves[index]["grade"] for index in self.moves_by[seat]]
        return {
            "seat": seat,
            "start": self.chances[0][seat],
            "end": self.chances[-1][seat],
            "loss": round(loss, DIGITS),
            "gifts": round(gifts, DIGITS),
            "luck": round(luck, DIGITS),
            "forfeits": round(forfeits, DIGITS),
            "moves": len(grades),
            "grades": {grade: grades.count(grade) for grade in GRADES},
            "moments": self.moments(self.moves_by[seat]),
        }

    def moments(self, among: Iterable[int]) -> list[Moment]:
        """A round's moment is its worst error, or else the last move that led to its result."""
        weights: dict[int, tuple[float, float, int]] = {}
        for index in among:
            move = self.moves[index]
            number, error = move["round"], move["loss"] * (move["grade"] in ERRORS)
            if error or (move["made_by"] == PLAYER and self.rounds[number - 1].played_out):
                weight = (error, abs(self.swing(number, move["seat"])), index)
                weights[number] = max(weights.get(number, weight), weight)
        return [self._moment(index) for *_, index in sorted(weights.values())[::-1][:MOMENTS]]

    def _moment(self, index: int) -> Moment:
        move = self.moves[index]
        return {"move": index, "swing": round(self.swing(move["round"], move["seat"]), DIGITS)}
