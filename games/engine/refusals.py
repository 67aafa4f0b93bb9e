"""Why a command was turned down, in words that say what to do instead."""

from itertools import groupby

from games.engine.commands import Call, Exact, Move
from games.engine.legal import Legal
from games.engine.state import State

FACE_NAMES = {1: "ones", 2: "twos", 3: "threes", 4: "fours", 5: "fives", 6: "sixes"}


class Refusal(Exception):
    code: str


class GameNotActive(Refusal):
    code = "game_not_active"


class StaleTurn(Refusal):
    code = "stale_turn"


class NotYourTurn(Refusal):
    code = "not_your_turn"


class IllegalMove(Refusal):
    code = "illegal_move"

    def __init__(self, state: State, move: Move, legal: Legal) -> None:
        super().__init__(f"{_cause(state, move)} {_advice(legal)}")
        self.legal = legal


def bid_in_words(quantity: int, face: int) -> str:
    name = FACE_NAMES[face]
    if quantity == 1:
        name = "six" if face == 6 else name.removesuffix("s")
    return f"{quantity} {name}"


def _cause(state: State, move: Move) -> str:
    current = state.round
    if isinstance(move, Exact) and state.rules.exact == "off":
        return "This table plays without the exact move."
    if isinstance(move, Exact) and current.palifico:
        return "Exact is barred in a palifico round."
    if isinstance(move, Call | Exact):
        return "Nobody has bid yet in this round."
    if move.face not in FACE_NAMES:
        return "A die has faces 1 to 6."
    if not 1 <= move.quantity <= current.dice_in_play:
        return f"A quantity runs from 1 to the {current.dice_in_play} dice in play."
    if current.locked_face not in (None, move.face):
        return "The face is locked for the rest of this round."
    if current.standing is None:
        return "A round cannot open on ones."
    if move.face == 1 and state.rules.ones == "wild" and not current.palifico:
        return "Ones are wild and cannot be bid."
    standing = bid_in_words(current.standing.quantity, current.standing.face)
    if state.rules.ones == "high" and current.standing.face == 1 != move.face:
        return f"That does not beat {standing}: ones are the highest face."
    return f"That does not beat {standing}."


def _advice(legal: Legal) -> str:
    if not legal.bids:
        return "No raise is left: call" + (" or say exact." if legal.exact else ".")
    choices = []
    for least, spans in groupby(legal.bids, key=lambda span: span.min):
        *names, last = (FACE_NAMES[span.face] for span in spans)
        faces = f"{', '.join(names)} or {last}" if names else last
        choices.append(f"{least} or more {faces}")
    if legal.call:
        choices.append("call")
    return f"Bid {'; or '.join(choices)}."
