"""Rows to engine state and back. A game is read in one statement and written in another."""

from games.store.loading import load
from games.store.saving import make_due, save
from games.store.table import Table

__all__ = ["Table", "load", "make_due", "save"]
