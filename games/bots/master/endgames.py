"""The last rounds of a two-player game, played from tables that `training.endgames` solved."""

from functools import cache
from pathlib import Path
from zipfile import ZipFile

from games.bots.master.endgames_table import CALL, History, Table
from games.bots.master.endgames_tree import Endgame, Tree, endgame_of
from games.engine.commands import Call, Move
from games.engine.views import TurnView

TABLES = Path(__file__).with_name("endgames.zip")
MOST_DICE = 4


def policy(view: TurnView) -> dict[Move, float] | None:
    """Return the chance of each move that is ever made here, or None if there is no table."""
    table = _table_for(view)
    if table is None:
        return None
    return _as_moves(table, table.chances(_history(table, view), tuple(sorted(view.hand))))


def values(view: TurnView) -> dict[Move, float] | None:
    """Return each legal move's chance of winning the round, if both then play by the table.

    None if there is no table, or if by the table the rival would never have bid so.
    """
    table = _table_for(view)
    if table is None:
        return None
    found = table.values(_history(table, view), tuple(sorted(view.hand)))
    return None if found is None else _as_moves(table, found)


def _table_for(view: TurnView) -> Table | None:
    live = [seat for seat, dice in enumerate(view.dice_counts) if dice]
    if len(live) != 2 or view.dice_in_play > MOST_DICE:
        return None
    opener = view.dice_counts[view.bids[0].seat if view.bids else view.seat]
    endgame = endgame_of(view.rules, (opener, view.dice_in_play - opener))
    return _load(endgame) if endgame else None


@cache
def _load(endgame: Endgame) -> Table | None:
    with ZipFile(TABLES) as tables:
        if endgame.name not in tables.namelist():
            return None
        return Table(Tree(endgame), tables.read(endgame.name))


def _history(table: Table, view: TurnView) -> History:
    return tuple(table.tree.numbers[bid.quantity, bid.face] for bid in view.bids)


def _as_moves(table: Table, figures: dict[int, float]) -> dict[Move, float]:
    bids = table.tree.bids
    return {Call() if move == CALL else bids[move]: figure for move, figure in figures.items()}
