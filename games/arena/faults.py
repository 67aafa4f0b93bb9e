"""Catches a bot that crashes or breaks the rules, and describes the position in which it did."""

from collections.abc import Callable
from dataclasses import fields
from numbers import Integral
from pathlib import Path
from reprlib import Repr
from traceback import StackSummary, TracebackException
from typing import TypeVar

from games.engine.bidding import BidRange
from games.engine.commands import PLAIN_MOVES, Move, PlaceBid
from games.engine.hands import without
from games.engine.state import Bid
from games.engine.views import TurnView
from games.words import bids
from games.words.advice import FACE_NAMES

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
        legal = [_span_in_words(span) for span in view.legal.bids]
        legal += [f"{_span_in_words(span)} pure" for span in view.legal.pure_bids]
        legal += [move.type for move in view.legal.others]
        facts = {
            "Game": "" if self.game is None else f"{self.game + 1:,}",
            "Seat": str(view.seat) + ", out of turn" * (not view.on_turn),
            "Hand": " ".join(map(str, view.hand)) or "blind",
            "Dice": ", ".join(map(str, view.dice_counts)),
            "Lives": ", ".join(map(str, view.lives)),
            "Round": "palifico" * view.palifico,
            "Bids": ", ".join(map(_bid_in_words, view.bids)) or "none",
            "Passed": "" if view.passer is None else f"seat {view.passer}",
            "Legal": ", ".join(legal),
        }
        lines = [f"  {label:<7}{fact}" for label, fact in facts.items() if fact]
        return BotFailed("\n".join([f"{name} {self.deed}.", *lines, self.detail]).rstrip())


def _span_in_words(span: BidRange) -> str:
    return f"{span.min} to {span.max} {FACE_NAMES[span.face]}"


def _bid_in_words(bid: Bid) -> str:
    shown = f", showing {' '.join(map(str, bid.show))}" if bid.show else ""
    return f"{bids.bid(bid.quantity, bid.face)}{' pure' * bid.pure} (seat {bid.seat}{shown})"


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
    if not ((not isinstance(move, PlaceBid) or _is_sound(view, move)) and view.legal.allows(move)):
        raise Fault(view, f"made an illegal move, {_as_written(move)}")
    if isinstance(move, PlaceBid):
        # A guest may count with numpy, whose numbers cannot be sent or exported.
        shown = tuple(map(int, move.show))
        return PlaceBid(int(move.quantity), int(move.face), bool(move.pure), move.direction, shown)
    return move


def _as_written(move: Move) -> str:
    """Return the move as its bot would write it, with no field that was left at its default."""
    given = (
        f"{each.name}={_BRIEF.repr(value)}"
        for each in fields(move)
        if (value := getattr(move, each.name)) is not each.default
    )
    return f"{type(move).__name__}({', '.join(given)})"


def _is_sound(view: TurnView, bid: PlaceBid) -> bool:
    """Whether the bid is made of whole numbers, and shows only dice that the seat can show."""
    if not isinstance(bid.show, tuple | list):
        return False
    if not all(isinstance(n, int | Integral) for n in (bid.quantity, bid.face, *bid.show)):
        return False
    hidden = without(view.hand, view.shown(view.seat))
    return not bid.show or (len(bid.show) < len(hidden) and not without(bid.show, hidden))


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
