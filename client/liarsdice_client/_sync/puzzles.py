# Made from _async/puzzles.py by `make format`. Edit that file, not this one.
"""Practice: the daily puzzle, puzzles at your level, and your own mistakes."""

from liarsdice_client import wire
from liarsdice_client._sync.connection import Routes
from liarsdice_client.addresses import path
from liarsdice_client.models import PuzzleAttempt, PuzzleFigures, PuzzleView
from liarsdice_client.moves import Move, fields_of


class PuzzleRoutes(Routes):
    def daily_puzzle(self) -> PuzzleView:
        """Return today's puzzle, which is the same for everyone until midnight UTC."""
        return self._api.get(PuzzleView, path("puzzles", "daily"))

    def next_puzzle(self, *, mistakes: bool = False, game_id: str | None = None) -> PuzzleView:
        """Return a puzzle at your level, or one of your `mistakes`, of any game or of one.

        It is the same until you attempt it. If no mistake is left, the refusal is `not_found`.
        """
        source = {"from": "mistakes" if mistakes or game_id else None, "game": game_id}
        return self._api.get(PuzzleView, path("puzzles", "next"), **source)

    def attempt_puzzle(self, puzzle_id: str, move: Move) -> PuzzleAttempt:
        """Only your first legal move counts."""
        route, body = path("puzzles", puzzle_id, "attempts"), wire.given(**fields_of(move))
        return self._api.ask(PuzzleAttempt, "POST", route, body=body, keyed=True)

    def puzzle_figures(self) -> PuzzleFigures:
        return self._api.get(PuzzleFigures, path("me", "puzzles"))
