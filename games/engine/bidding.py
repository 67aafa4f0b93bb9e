"""Which bids may be made, why the others may not, and what a bid does to the round."""

from dataclasses import dataclass, replace

from games.engine import events
from games.engine.events import Event
from games.engine.faces import FACE_NAMES, bid_in_words, last_die_locks, ranked
from games.engine.rounds import Step
from games.engine.rules import Rules
from games.engine.state import Bid, State


@dataclass(frozen=True, slots=True)
class BidRange:
    face: int
    min: int
    max: int

    def holds(self, quantity: int, face: int) -> bool:
        return face == self.face and self.min <= quantity <= self.max


def legal_bids(state: State) -> tuple[BidRange, ...]:
    """Return the bids that the seat to move may make, lowest face first."""
    current = state.round
    return bids_after(
        current.standing,
        rules=state.rules,
        dice_in_play=current.dice_in_play,
        palifico=current.palifico,
        locked_face=current.locked_face,
    )


def bids_after(
    standing: Bid | None,
    *,
    rules: Rules,
    dice_in_play: int,
    palifico: bool,
    locked_face: int | None,
) -> tuple[BidRange, ...]:
    """Return the legal bids from public facts alone, so that a bot can look a move ahead."""
    faces = ranked(rules)
    least: dict[int, int | None]
    if standing is None:
        ones_open = palifico or rules.ones in ("plain", "high")
        least = {face: 1 for face in faces if face > 1 or ones_open}
    elif locked_face is not None:
        least = {locked_face: standing.quantity + 1}
    else:
        least = {face: _least_raise(rules, standing, face) for face in faces}
    return tuple(
        BidRange(face, quantity, dice_in_play)
        for face, quantity in least.items()
        if quantity is not None and quantity <= dice_in_play
    )


def _least_raise(rules: Rules, standing: Bid, face: int) -> int | None:
    """Return the smallest quantity of this face that beats the standing bid, if any does."""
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


def objection(state: State, quantity: int, face: int) -> str | None:
    """Say why this bid may not be made, or return None if it may."""
    if any(span.holds(quantity, face) for span in legal_bids(state)):
        return None
    current = state.round
    if face not in FACE_NAMES:
        return "A die has faces 1 to 6."
    if not 1 <= quantity <= current.dice_in_play:
        return f"A quantity runs from 1 to the {current.dice_in_play} dice in play."
    if current.locked_face not in (None, face):
        return "The face is locked for the rest of this round."
    if current.standing is None:
        return "A round cannot open on ones."
    if face == 1 and state.rules.ones == "wild" and not current.palifico:
        return "Ones are wild and cannot be bid."
    standing = bid_in_words(current.standing.quantity, current.standing.face)
    if state.rules.ones == "high" and current.standing.face == 1 != face:
        return f"That does not beat {standing}: ones are the highest face."
    return f"That does not beat {standing}."


def place(state: State, bid: Bid) -> Step:
    current = state.round
    locks = current.palifico or (
        last_die_locks(state.rules) and state.seats[bid.seat].dice_count == 1
    )
    current = replace(
        current,
        bids=(*current.bids, bid),
        locked_face=bid.face if locks else current.locked_face,
    )
    return state.next_turn(current), [Event("bid_placed", events.placed(bid))]
