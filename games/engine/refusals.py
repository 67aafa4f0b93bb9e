"""Why a command was turned down, as a stable reason and values. `games.words` words them."""

from typing import Any

from games.engine.legal import legal_moves
from games.engine.state import State


class Refusal(Exception):
    code: str

    def __init__(self, reason: str, **values: Any) -> None:
        super().__init__(reason)
        self.reason, self.values = reason, values


class GameNotActive(Refusal):
    code = "game_not_active"


class StaleTurn(Refusal):
    code = "stale_turn"


class NotYourTurn(Refusal):
    code = "not_your_turn"


class TurnNeeded(Refusal):
    """A move out of turn did not say which turn its maker saw."""

    code = "invalid_request"


class IllegalMove(Refusal):
    code = "illegal_move"

    def __init__(self, objection: str, state: State) -> None:
        super().__init__(objection, dice_in_play=state.round.dice_in_play)
        self.rules, self.standing, self.legal = (
            state.rules,
            state.round.standing,
            legal_moves(state),
        )
