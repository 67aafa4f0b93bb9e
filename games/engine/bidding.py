"""Which bids may be made, why the others may not, and what a bid does to the round."""

from dataclasses import dataclass, replace

from games.engine import events
from games.engine.dice import Dealer
from games.engine.events import Event
from games.engine.faces import last_die_locks, ranked
from games.engine.hands import without
from games.engine.rounds import Step
from games.engine.rules import FACES, Rules
from games.engine.state import Bid, Round, State

DIRECTIONS = ("up", "down")


@dataclass(frozen=True, slots=True)
class BidRange:
    face: int
    min: int
    max: int

    def holds(self, quantity: int, face: int) -> bool:
        return face == self.face and self.min <= quantity <= self.max


def legal_bids(state: State, *, pure: bool = False) -> tuple[BidRange, ...]:
    """Return the bids that the seat to move may make, lowest face first."""
    current = state.round
    return bids_after(
        current.standing,
        rules=state.rules,
        dice_in_play=current.dice_in_play,
        palifico=current.palifico,
        locked_face=current.locked_face,
        players=len(state.live_seats),
        pure=pure,
    )


def bids_after(
    standing: Bid | None,
    *,
    rules: Rules,
    dice_in_play: int,
    palifico: bool,
    locked_face: int | None,
    players: int = 2,
    pure: bool = False,
) -> tuple[BidRange, ...]:
    """Return the legal bids from public facts alone, so that a bot can look a move ahead.

    `players` counts those still in. With `pure`, the bids are those that may be made pure.
    """
    if pure and rules.ones != "zhai":
        return ()
    faces = ranked(rules)
    least: dict[int, int | None]
    if standing is None:
        ones_open = palifico or rules.ones not in ("wild", "aces")
        least = {
            face: min(_least_opening(rules, players, face, pure=pure), dice_in_play)
            for face in faces
            if face > 1 or ones_open
        }
    elif locked_face is not None:
        least = {locked_face: standing.quantity + 1}
    else:
        least = {face: _least_raise(rules, standing, face, pure=pure) for face in faces}
    return tuple(
        BidRange(face, quantity, dice_in_play)
        for face, quantity in least.items()
        if quantity is not None and quantity <= dice_in_play
    )


def is_pure(rules: Rules, face: int, *, asked: bool) -> bool:
    """Whether a bid is pure. Under zhai, one on ones is so without being asked."""
    return asked or (face == 1 and rules.ones == "zhai")


def _least_opening(rules: Rules, players: int, face: int, *, pure: bool) -> int:
    if rules.opening == "any":
        return 1
    return players if face == 1 else players + (1 if pure else 2)


def _least_raise(rules: Rules, standing: Bid, face: int, *, pure: bool) -> int | None:
    """Return the smallest quantity of this face that beats the standing bid, if any does."""
    if is_pure(rules, face, asked=pure) != standing.pure:
        return 2 * standing.quantity if standing.pure else standing.quantity
    if face == standing.face:
        return standing.quantity + 1
    match rules.ones, face, standing.face:
        case "wild", 1, _:
            return None
        case "aces", 1, _:
            return (standing.quantity + 1) // 2
        case "aces", _, 1:
            return 2 * standing.quantity + 1
        case "stars", 1, _:
            return standing.quantity // 2 + 1
        case "stars", _, 1:
            return 2 * standing.quantity
    faces = ranked(rules)
    if faces.index(face) > faces.index(standing.face):
        return 1 if rules.bid_order == "face_first" else standing.quantity
    return standing.quantity + 1 if rules.bid_order == "quantity_first" else None


def may_choose_direction(state: State) -> bool:
    return state.rules.direction == "opener" and not state.round.bids


def may_show(state: State, seat: int) -> bool:
    if state.rules.reroll == "off" or state.blind_round:
        return False
    return len(state.round.hidden(seat)) > 1


def objection(state: State, bid: Bid) -> str | None:
    """Return the reason why this bid may not be made, or None if it may."""
    return _to_claim(state, bid) or _to_direction(state, bid) or _to_showing(state, bid)


def _to_claim(state: State, bid: Bid) -> str | None:
    quantity, face = bid.quantity, bid.face
    spans = legal_bids(state, pure=bid.pure)
    if any(span.holds(quantity, face) for span in spans):
        return None
    current = state.round
    if bid.pure and state.rules.ones != "zhai":
        return "no_pure_bids"
    if face not in FACES:
        return "no_such_face"
    if not 1 <= quantity <= current.dice_in_play:
        return "quantity_out_of_range"
    if current.locked_face not in (None, face):
        return "face_locked"
    if current.standing is None:
        if any(span.face == face for span in spans):
            return "opening_too_low"
        return "opening_on_ones"
    if face == 1 and state.rules.ones == "wild" and not current.palifico:
        return "ones_not_biddable"
    if current.standing.pure and not bid.pure:
        return "breaking_pure_too_low"
    if ranked(state.rules)[-1] == current.standing.face == 1 != face:
        return "ones_are_highest"
    return "bid_too_low"


def _to_direction(state: State, bid: Bid) -> str | None:
    if bid.direction is None:
        return None
    if state.rules.direction != "opener":
        return "direction_fixed"
    if not may_choose_direction(state):
        return "direction_already_chosen"
    return None if bid.direction in DIRECTIONS else "no_such_direction"


def _to_showing(state: State, bid: Bid) -> str | None:
    if not bid.show:
        return None
    if state.rules.reroll == "off":
        return "no_showing"
    # This comes before any look at the hand, so that a refusal tells a blind player nothing.
    if state.blind_round:
        return "showing_while_blind"
    hidden = state.round.hidden(bid.seat)
    if len(bid.show) >= len(hidden):
        return "showing_every_die"
    if without(bid.show, hidden):
        return "showing_dice_not_held"
    return None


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
    if bid.show:
        current = _reroll(state.dealer, current, bid.seat)
    return state.next_turn(current), [Event("bid_placed", events.placed(bid, state.rules))]


def _reroll(dealer: Dealer, current: Round, seat: int) -> Round:
    """Roll again those of the seat's dice that its bids have not shown."""
    hands, shown = list(current.hands), current.shown(seat)
    nth = sum(bid.seat == seat and bool(bid.show) for bid in current.bids)
    rolled = dealer.reroll(current.number, seat, nth, len(hands[seat]) - len(shown))
    hands[seat] = tuple(sorted(shown + rolled))
    return replace(current, hands=tuple(hands))
