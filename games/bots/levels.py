"""The bots that can be seated, by name."""

from collections.abc import Callable, Mapping
from random import Random

from games.bots import easy, hard, master, normal
from games.engine.commands import Move
from games.engine.views import TurnView

Strategy = Callable[[TurnView, Random], Move]

LEVELS: Mapping[str, Strategy] = {
    "easy": easy.choose,
    "normal": lambda view, _rng: normal.choose(view),
    "hard": hard.choose,
    "master": master.choose,
}
