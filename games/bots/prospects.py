"""What each move is worth to `hard`, in dice, given its reading of the table."""

from collections import defaultdict

from games.bots.odds import held
from games.bots.reading import Spread, raises_after, read, together
from games.bots.styles import replies
from games.engine.bidding import BidRange
from games.engine.rules import FACES
from games.engine.state import Bid
from games.engine.views import TurnView

# Worth of being raised with three or more playing, as a part of seeing a rival lose a die.
PASSED_ON = 0.6
# Head to head, a later raise is worth this part of what it would win if it were called.
RAISING_AGAIN = 0.5
# What that later raise costs, since the rival calls it only when that suits them.
RAISING_RISK = 0.15


class Prospects:
    def __init__(self, view: TurnView) -> None:
        self.view = view
        seats = len(view.dice_counts)
        in_turn = ((view.seat + step) % seats for step in range(1, seats))
        self.next_seat, *others = (seat for seat in in_turn if view.dice_counts[seat])
        self.head_to_head = not others
        # A die lost by one rival helps all the others as much as it helps us.
        self.gain = 1 / (1 + len(others))
        self.next_read = read(view, self.next_seat)

        # Counts for each face: without the next seat's hand, then over the whole table.
        self.rest = {face: [0.0] * held(view, face) + [1.0] for face in FACES}
        for seat in others:
            for face, spread in read(view, seat).spreads().items():
                self.rest[face] = together(spread, self.rest[face])
        self.table = {f: together(s, self.rest[f]) for f, s in self.next_read.spreads().items()}

    def chance_true(self, quantity: int, face: int) -> float:
        return sum(self.table[face][quantity:])

    def of_call(self, standing: Bid) -> float:
        return self._showdown(standing, self.table[standing.face], caller=self.view.seat)

    def of_exact(self, standing: Bid) -> float:
        view = self.view
        right = sum(self.table[standing.face][standing.quantity : standing.quantity + 1])
        pays = view.rules.exact == "spot_on" or len(view.hand) < view.rules.dice
        return right * pays - (1 - right)

    def of_bid(self, quantity: int, face: int) -> float:
        """Play out the next seat's answer with every hand and style that it may have."""
        bid = Bid(self.view.seat, quantity, face)
        worth = 0.0
        for span, spread in self._answers(bid).items():
            if span is None:
                counts = together(spread, self.rest[face])
                worth += self._showdown(bid, counts, caller=self.next_seat)
            elif self.head_to_head:
                worth += self._raised(bid, Bid(self.next_seat, span.min, span.face), spread)
            else:
                worth += sum(spread) * PASSED_ON * self.gain
        return worth

    def _answers(self, bid: Bid) -> dict[BidRange | None, Spread]:
        """Return each answer's chance, split by how many of its face the next seat holds."""
        view, hands = self.view, self.next_read.hands
        raises = raises_after(view, (*view.bids, bid))
        answers: dict[BidRange | None, Spread] = defaultdict(lambda: [0.0] * (hands.size + 1))
        for style, chances in self.next_read.chances.items():
            answer = replies(style, hands, view.dice_in_play, (bid.quantity, bid.face), raises)
            tally = [0.0] * len(answer.moves)
            for pick, chance in zip(answer.picks, chances, strict=True):
                tally[pick] += chance
            for span, count, chance in zip(answer.moves, answer.held, tally, strict=True):
                if chance:
                    answers[span][count] += chance
        return answers

    def _raised(self, bid: Bid, answer: Bid, spread: Spread) -> float:
        """Value the better of calling the answer and raising, weighted by the answer's chance."""
        counts, chance = together(spread, self.rest[answer.face]), sum(spread)
        best = self._showdown(answer, counts, caller=self.view.seat)
        for span in raises_after(self.view, (*self.view.bids, bid, answer)):
            if span.face == answer.face:
                true = sum(counts[span.min :]) / chance
            else:
                true = self.chance_true(span.min, span.face)
            edge = 2 * true - 1
            best = max(best, chance * (min(edge, RAISING_AGAIN * edge) - RAISING_RISK))
        return best

    def _showdown(self, bid: Bid, counts: Spread, *, caller: int) -> float:
        view = self.view
        by_gap = view.rules.penalty == "difference"
        worth = 0.0
        for count, chance in enumerate(counts):
            loser = caller if count >= bid.quantity else bid.seat
            lost = min(abs(count - bid.quantity) or 1, view.dice_counts[loser]) if by_gap else 1
            worth += chance * lost * (-1 if loser == view.seat else self.gain)
        return worth
