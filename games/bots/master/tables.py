"""The file of solved two-player rounds, which `training.duels` writes."""

import json
from functools import cache, lru_cache
from pathlib import Path
from zipfile import ZipFile

from games.bots.master.ladder import Duel, Ladder, duel_of
from games.bots.master.solved import Table
from games.engine.rules import Rules

TABLES = Path(__file__).with_name("tables.zip")
# In that file: for each table, the opener's mean score of +1 or -1 when both seats play by it.
SCORES = "scores.json"


def table_of(rules: Rules, dice: tuple[int, int]) -> Table | None:
    """Return the round's table, if it has one. `dice` has the opener's first."""
    duel = duel_of(rules, dice)
    return _load(duel) if duel and duel.name in _scores() else None


def opener_wins(rules: Rules, dice: tuple[int, int]) -> float | None:
    """Return the opener's chance of winning the round, if it has a table."""
    duel = duel_of(rules, dice)
    return (1 + _scores()[duel.name]) / 2 if duel and duel.name in _scores() else None


@cache
def _scores() -> dict[str, float]:
    with ZipFile(TABLES) as tables:
        scores: dict[str, float] = json.loads(tables.read(SCORES))
    return scores


@lru_cache(maxsize=64)
def _load(duel: Duel) -> Table:
    with ZipFile(TABLES) as tables:
        return Table(Ladder(duel), tables.read(duel.name))
