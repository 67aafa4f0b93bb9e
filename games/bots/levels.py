"""The bots that can be seated, by name."""

from collections.abc import Callable, Mapping
from random import Random

from games.bots import easy, hard, master, normal
from games.engine.commands import Move
from games.engine.views import TurnView

Strategy = Callable[[TurnView, Random], Move]
# Asked about a bid while another seat is to move. It gives None to stay silent.
Speaker = Callable[[TurnView, Random], Move | None]

LEVELS: Mapping[str, Strategy] = {
    "easy": easy.choose,
    "normal": normal.play,
    "hard": hard.choose,
    "master": master.choose,
}

SPEAKERS: Mapping[str, Speaker] = {
    "easy": easy.speak,
    "normal": normal.speak,
    "hard": hard.speak,
    "master": hard.speak,
}


def speak(level: str, view: TurnView, rng: Random) -> Move | None:
    """Return what a bot says out of turn, if anything. `view` is its `seat_view`."""
    return SPEAKERS[level](view, rng) if view.legal.others else None
