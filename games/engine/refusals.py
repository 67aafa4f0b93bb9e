"""Why a command was turned down, in words that say what to do instead."""

from itertools import groupby

from games.engine.commands import Call
from games.engine.faces import FACE_NAMES
from games.engine.legal import Legal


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

    def __init__(self, objection: str, legal: Legal) -> None:
        super().__init__(f"{objection} {_advice(legal)}")
        self.legal = legal


def _advice(legal: Legal) -> str:
    if not legal.bids:
        left = ("call" if move == Call() else f"say {move.type}" for move in legal.others)
        return f"No raise is left: {' or '.join(left)}."
    choices = []
    for least, spans in groupby(legal.bids, key=lambda span: span.min):
        *names, last = (FACE_NAMES[span.face] for span in spans)
        faces = f"{', '.join(names)} or {last}" if names else last
        choices.append(f"{least} or more {faces}")
    if legal.call:
        choices.append("call")
    return f"Bid {'; or '.join(choices)}."
