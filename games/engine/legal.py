"""The one list of legal moves, used alike by validation, views and bots."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine.commands import Call, Exact, Move, PlaceBid
from games.engine.faces import ranked
from games.engine.rules import Rules
from games.engine.state import Bid, State


@dataclass(frozen=True, slots=True)
class BidRange:
    face: int
    min: int
    max: int


@dataclass(frozen=True, slots=True)
class Legal:
    # Lowest face first, by the table's ranking.
    bids: tuple[BidRange, ...]
    call: bool
    exact: bool

    def allows(self, move: Move) -> bool:
        match move:
            case PlaceBid(quantity, face):
                return any(r.face == face and r.min <= quantity <= r.max for r in self.bids)
            case Call():
                return self.call
            case Exact():
                return self.exact

    def moves(self) -> Iterator[Move]:
        for span in self.bids:
            yield from (PlaceBid(q, span.face) for q in range(span.min, span.max + 1))
        if self.call:
            yield Call()
        if self.exact:
            yield Exact()


def legal_moves(state: State) -> Legal:
    """What the seat to move may do."""
    current = state.round
    return legal_after(
        current.standing,
        rules=state.rules,
        dice_in_play=current.dice_in_play,
        palifico=current.palifico,
        locked_face=current.locked_face,
    )


def legal_after(
    standing: Bid | None,
    *,
    rules: Rules,
    dice_in_play: int,
    palifico: bool,
    locked_face: int | None,
) -> Legal:
    """The same from public facts alone, so that a bot can look a move ahead."""
    faces = ranked(rules)
    least: dict[int, int | None]
    if standing is None:
        ones_open = palifico or rules.ones in ("plain", "high")
        least = {face: 1 for face in faces if face > 1 or ones_open}
    elif locked_face is not None:
        least = {locked_face: standing.quantity + 1}
    else:
        least = {face: _least_raise(rules, standing, face) for face in faces}
    return Legal(
        bids=tuple(
            BidRange(face, quantity, dice_in_play)
            for face, quantity in least.items()
            if quantity is not None and quantity <= dice_in_play
        ),
        call=standing is not None,
        exact=standing is not None and rules.exact != "off" and not palifico,
    )


def _least_raise(rules: Rules, standing: Bid, face: int) -> int | None:
    """The smallest quantity of this face that beats the standing bid, if any does."""
    if face == standing.face:
        return standing.quantity + 1
    if face == 1 and rules.ones == "wild":
        return None
    if rules.ones == "aces":
        if face == 1:
            return (standing.quantity + 1) // 2
        if standing.face == 1:
            return 2 * standing.quantity + 1
    faces = ranked(rules)
    if faces.index(face) > faces.index(standing.face):
        return 1 if rules.bid_order == "face_first" else standing.quantity
    return standing.quantity + 1 if rules.bid_order == "quantity_first" else None
