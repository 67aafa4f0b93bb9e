"""Catches a bot that crashes or breaks the rules, and describes the position in which it did."""

from collections.abc import Callable
from numbers import Integral
from pathlib import Path
from reprlib import Repr
from traceback import StackSummary, TracebackException
from typing import TypeVar

from games.engine.commands import PLAIN_MOVES, Move, PlaceBid
from games.engine.faces import FACE_NAMES, bid_in_words
from games.engine.views import TurnView

Answer = TypeVar("Answer")

_BRIEF = Repr()
_BRIEF.maxother = 100


class BotFailed(Exception):
    """A bot's fault, worded for the user."""


class Fault(Exception):
    """`deed` completes a sentence that starts with the bot's name."""

    def __init__(self, view: TurnView, deed: str, detail: str = "") -> None:
        super().__init__(f"Seat {view.seat} {deed}.")
        self.view, self.deed, self.detail = view, deed, detail
        self.game: int | None = None

    def by(self, name: str) -> BotFailed:
        view = self.view
        bids = (f"{bid_in_words(bid.quantity, bid.face)} (seat {bid.seat})" for bid in view.bids)
        legal = [f"{span.min} to {span.max} {FACE_NAMES[span.face]}" for span in view.legal.bids]
        legal += [move.type for move in view.legal.others]
        facts = {
            "Game": "" if self.game is None else f"{self.game + 1:,}",
            "Seat": str(view.seat),
            "Hand": " ".join(map(str, view.hand)),
            "Dice": ", ".join(map(str, view.dice_counts)),
            "Round": "palifico" * view.palifico,
            "Bids": ", ".join(bids) or "none",
            "Legal": ", ".join(legal),
        }
        lines = [f"  {label:<7}{fact}" for label, fact in facts.items() if fact]
        return BotFailed("\n".join([f"{name} {self.deed}.", *lines, self.detail]).rstrip())


def ask(bot: Callable[..., Answer], view: TurnView, *more: object) -> Answer:
    try:
        return bot(view, *more)
    except (Exception, SystemExit) as error:
        raise Fault(view, f"raised {type(error).__name__}", trace(error)) from error


def legal_move(view: TurnView, move: object) -> Move:
    if not isinstance(move, Move):
        *first, last = "PlaceBid(quantity, face)", *map(repr, PLAIN_MOVES)
        expected = f"{', '.join(first)} or {last}"
        raise Fault(view, f"gave {_BRIEF.repr(move)}, which is not {expected}")
    numbers = (move.quantity, move.face) if isinstance(move, PlaceBid) else ()
    if not (all(isinstance(n, int | Integral) for n in numbers) and view.legal.allows(move)):
        raise Fault(view, f"made an illegal move, {_BRIEF.repr(move)}")
    return move


def trace(error: BaseException) -> str:
    """Return the traceback, without the frames of the arena and of Python's import machinery."""
    report = TracebackException.from_exception(error)
    report.stack = StackSummary.from_list(
        [
            frame
            for frame in report.stack
            if Path(frame.filename).parent != Path(__file__).parent
            and "importlib" not in frame.filename
        ]
    )
    return "".join(report.format()).rstrip()
