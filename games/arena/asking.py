"""How a strategy is asked for its move: the same in the arena and on a server."""

from random import Random

from games.arena.faults import Fault, ask, legal_move
from games.bots import normal
from games.bots.levels import LEVELS, SPEAKERS, Speaker, Strategy
from games.engine.commands import Move
from games.engine.views import TurnView


def speaker_of(bot: Strategy) -> Speaker | None:
    """A guest is asked out of turn only if its function has a `speak` attribute."""
    ours = (SPEAKERS[level] for level, strategy in LEVELS.items() if strategy is bot)
    return next(ours, None) or getattr(bot, "speak", None)


def on_turn(bot: Strategy, view: TurnView, rng: Random) -> tuple[Move, bool]:
    """Return a legal move, and whether the stand-in had to choose it."""
    try:
        answer = ask(bot, view, rng)
    except Fault:
        # A bot that was written for other rules may count on having a hand to look at.
        if not view.blind:
            raise
        return normal.choose(view), True
    return legal_move(view, answer), False


def off_turn(speaker: Speaker, view: TurnView, rng: Random) -> Move | None:
    """Return a legal move, or None for silence."""
    answer = ask(speaker, view, rng)
    return None if answer is None else legal_move(view, answer)
