"""A fluent builder of games with chosen hands: `table(hands=[[3], [2, 2, 5]]).bid(2, 3)`."""

import re
from contextlib import contextmanager
from dataclasses import dataclass, replace

import pytest

from games.bots import normal
from games.engine import play
from games.engine.commands import Call, Exact, Miss, Pass, PlaceBid, Play, Resign
from games.engine.dice import Dealer, salt_from
from games.engine.events import Event
from games.engine.legal import legal_moves
from games.engine.refusals import Refusal
from games.engine.rules import resolve
from games.engine.state import Round, Seat, State
from games.engine.views import turn_view
from games.words.refusals import explain

# Ten dice, of which four count as threes.
TEN_DICE = ([1, 3, 3, 5, 6], [1, 2, 2, 4, 6])


@dataclass(frozen=True)
class Table:
    """Each step gives a new table, so that one position can be tried in several ways."""

    state: State
    log: tuple[Event, ...] = ()

    def apply(self, command):
        state, events = play.apply(self.state, command)
        return Table(state, (*self.log, *events))

    def move(self, move, *, seat=None, turn=None):
        """Play as the seat to move, unless another is named."""
        return self.apply(Play(self.to_move if seat is None else seat, move, turn))

    def bid(self, quantity, face, *, pure=False, direction=None, show=(), **who):
        return self.move(PlaceBid(quantity, face, pure, direction, tuple(show)), **who)

    def paso(self, **who):
        return self.move(Pass(), **who)

    def butt_in(self, seat, move):
        """Play out of turn, on the bid that stands now."""
        return self.move(move, seat=seat, turn=self.state.turn)

    def accepts(self, move, **who):
        try:
            self.move(move, **who)
        except Refusal:
            return False
        return True

    def call(self, **who):
        return self.move(Call(), **who)

    def exact(self, **who):
        return self.move(Exact(), **who)

    def resign(self, seat):
        return self.apply(Resign(seat))

    def miss(self, stand_in=None):
        return self.apply(Miss(stand_in or normal.choose(self.view)))

    def holding(self, *hands):
        """Swap the hands just dealt for chosen ones of the same sizes."""
        assert [len(hand) for hand in hands] == self.dice_counts
        return replace(
            self, state=replace(self.state, round=replace(self.state.round, hands=_sorted(hands)))
        )

    def legal_faces(self):
        return [span.face for span in self.legal.bids]

    def events(self, kind):
        """The data of every event of one type so far."""
        return [event.data for event in self.log if event.type == kind]

    @property
    def legal(self):
        return legal_moves(self.state)

    @property
    def view(self):
        return turn_view(self.state)

    @property
    def to_move(self):
        return self.state.to_move

    @property
    def dice_counts(self):
        return [seat.dice_count for seat in self.state.seats]

    @property
    def stakes(self):
        return [seat.stake for seat in self.state.seats]

    @property
    def places(self):
        return [seat.place for seat in self.state.seats]

    @property
    def outcome(self):
        return self.events("round_ended")[-1]


def table(hands=TEN_DICE, *, opener=0, opener_rule=None, max_missed=3, bots=(), **options):
    """A first round with these hands; an empty one is a seat that is out. `bots` lists seats.

    `opener` is a seat, so the house rule of that name is given as `opener_rule`.
    """
    rules = resolve(**options, **({"opener": opener_rule} if opener_rule else {}))
    return Table(
        State(
            rules=rules,
            max_missed=max_missed,
            dealer=Dealer(bytes(32), salt_from([""] * len(hands))),
            seats=tuple(
                Seat(len(hand), bot=seat in bots, lives=rules.lives or None)
                for seat, hand in enumerate(hands)
            ),
            round=Round(number=1, opener=opener, hands=_sorted(hands)),
            turn=1,
            to_move=opener,
        )
    )


def dealt(players, *, seed=bytes(32), max_missed=3, **options):
    """A new game whose opener and hands come from the seed."""
    state, events = play.start(
        rules=resolve(**options),
        max_missed=max_missed,
        dealer=Dealer(seed, salt_from([""] * players)),
        bots=[False] * players,
    )
    return Table(state, tuple(events))


def _sorted(hands):
    return tuple(tuple(sorted(hand)) for hand in hands)


@contextmanager
def refused_with(kind, words):
    with pytest.raises(kind) as refusal:
        yield refusal
    assert re.search(words, str(explain(refusal.value)))
