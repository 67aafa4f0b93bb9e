"""What each move is worth to `hard`, in dice or lives, given its reading of the table."""

from collections import defaultdict

from games.bots import stakes
from games.bots.odds import held
from games.bots.options import best_direction, least_raises, rivals_in_turn
from games.bots.reading import Spread, facing, fair, is_blind, raises_after, read, together
from games.bots.styles import Claim, claim_of, replies
from games.engine.bidding import is_pure
from games.engine.commands import PlaceBid
from games.engine.dice import Hand
from games.engine.hands import is_paso, matching
from games.engine.state import Bid
from games.engine.views import TurnView

# Worth of being raised with three or more playing, as a part of seeing a rival lose a die.
PASSED_ON = 0.6
# Head to head, a later raise is worth this part of what it would win if it were called.
RAISING_AGAIN = 0.5
# What that later raise costs, since the rival calls it only when that suits them.
RAISING_RISK = 0.15
# How often a pass is doubted even by a player who has a safe raise.
IDLE_DOUBTS = 0.15
# Worth of still having the round's one pass, as a part of seeing a rival lose a die.
PASS_IN_HAND = 0.15


class Prospects:
    def __init__(self, view: TurnView) -> None:
        self.view = view
        rivals = rivals_in_turn(view, best_direction(view) or view.direction)
        self.next_seat = rivals[0]
        self.head_to_head = len(rivals) == 1
        self.gain = stakes.gain(view)
        self.reads = {seat: read(view, seat) for seat in rivals}
        self._rests: dict[tuple[Claim, Hand], Spread] = {}
        self._tables: dict[tuple[Claim, Hand], Spread] = {}

    def chance_true(self, quantity: int, face: int, pure: bool = False) -> float:
        return sum(self.counts(PlaceBid(quantity, face, pure))[quantity:])

    def counts(self, bid: PlaceBid) -> Spread:
        """Return the count over the whole table, once the bid's dice have been rolled again."""
        return self._table(claim_of(bid), bid.show)

    def of_call(self, standing: Bid) -> float:
        counts = self._table(claim_of(standing))
        return stakes.of_showdown(self.view, standing, counts, caller=self.view.seat)

    def of_exact(self, standing: Bid) -> float:
        counts = self._table(claim_of(standing))
        return stakes.of_exact(self.view, sum(counts[standing.quantity : standing.quantity + 1]))

    def of_doubting(self, passer: int) -> float:
        true = self.reads[passer].chance_of_paso()
        return (1 - true) * self.gain - true

    def of_pass(self) -> float:
        """The next seat must raise or doubt, so the harder it is to raise, the more it doubts."""
        raising = (sum(self.counts(bid)[bid.quantity :]) for bid in least_raises(self.view))
        doubted = 1 - (1 - IDLE_DOUBTS) * max(raising, default=0.0)
        if_doubted = self.gain if is_paso(self.view.hand) else -1
        return doubted * if_doubted + ((1 - doubted) * PASSED_ON - PASS_IN_HAND) * self.gain

    def of_bid(self, move: PlaceBid) -> float:
        """Play out the next seat's answer with every hand and style that it may have."""
        bid = self._as_bid(self.view.seat, move)
        worth = 0.0
        for answer, spread in self._answers(bid).items():
            if answer is None:
                counts = together(spread, self._rest(claim_of(bid), bid.show))
                worth += stakes.of_showdown(self.view, bid, counts, caller=self.next_seat)
            elif self.head_to_head:
                worth += self._raised(bid, self._as_bid(self.next_seat, answer), spread)
            else:
                worth += sum(spread) * PASSED_ON * self.gain
        return worth

    def _as_bid(self, seat: int, move: PlaceBid) -> Bid:
        pure = is_pure(self.view.rules, move.face, asked=move.pure)
        return Bid(seat, move.quantity, move.face, pure=pure, show=move.show)

    def _table(self, claim: Claim, show: Hand = ()) -> Spread:
        if (claim, show) not in self._tables:
            unread = self._rest(claim, show)
            self._tables[claim, show] = together(self.reads[self.next_seat].spread(claim), unread)
        return self._tables[claim, show]

    def _rest(self, claim: Claim, show: Hand) -> Spread:
        """Return the count without the dice that only the next seat sees."""
        if (claim, show) not in self._rests:
            view, rest = self.view, self._own(claim, show)
            for seat, reading in self.reads.items():
                rest = [0.0] * self._matching(view.shown(seat), claim) + rest
                if is_blind(view, seat):
                    rest = together(fair(view, view.dice_counts[seat], claim), rest)
                elif seat != self.next_seat:
                    rest = together(reading.spread(claim), rest)
            self._rests[claim, show] = rest
        return self._rests[claim, show]

    def _own(self, claim: Claim, show: Hand) -> Spread:
        view = self.view
        if not (show or view.blind):
            return [0.0] * held(view, *claim) + [1.0]
        shown = view.shown(view.seat) + show
        unknown = view.dice_counts[view.seat] - len(shown)
        return [0.0] * self._matching(shown, claim) + fair(view, unknown, claim)

    def _matching(self, dice: Hand, claim: Claim) -> int:
        return matching(dice, claim.face, ones_wild=self.view.ones_wild and not claim.pure)

    def _answers(self, bid: Bid) -> dict[PlaceBid | None, Spread]:
        """Return each answer's chance, split by how many of its face the next seat holds."""
        view, reading = self.view, self.reads[self.next_seat]
        bids, hands = (*view.bids, bid), reading.hands
        raises = raises_after(view, bids)
        choice = facing(view, hands, bids, raises)
        answers: dict[int | None, Spread] = defaultdict(lambda: [0.0] * (hands.most + 1))
        for style, chances in reading.chances.items():
            answer = replies(style, hands, choice)
            tally = [0.0] * len(answer.moves)
            for pick, chance in zip(answer.picks, chances, strict=True):
                tally[pick] += chance
            for place, count, chance in zip(answer.moves, answer.held, tally, strict=True):
                if chance:
                    answers[place][count] += chance
        return {None if place is None else raises[place]: each for place, each in answers.items()}

    def _raised(self, bid: Bid, answer: Bid, spread: Spread) -> float:
        """Value the better of calling the answer and raising, weighted by the answer's chance."""
        view, claim = self.view, claim_of(answer)
        counts, chance = together(spread, self._rest(claim, bid.show)), sum(spread)
        best = stakes.of_showdown(view, answer, counts, caller=view.seat)
        for again in raises_after(view, (*view.bids, bid, answer)):
            if claim_of(again) == claim:
                true = sum(counts[again.quantity :]) / chance
            else:
                true = sum(self._table(claim_of(again), bid.show)[again.quantity :])
            edge = 2 * true - 1
            best = max(best, chance * (min(edge, RAISING_AGAIN * edge) - RAISING_RISK))
        return best
