"""Finds the strategy that a seat names: one of ours, or a guest's function."""

import sys
from functools import cache, reduce
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from inspect import signature
from pathlib import Path
from types import ModuleType
from typing import cast

from games.arena.faults import trace
from games.arena.variations import VARIATIONS
from games.bots.levels import LEVELS, Strategy

PLAYERS = {**LEVELS, **VARIATIONS}


class BadBot(ValueError):
    """The name gives no strategy; the message says why."""


def names_in(text: str) -> list[str]:
    """Names are parted by commas or spaces, unless those belong to the path of a real file."""
    text = text.strip()
    source, _, function = text.rpartition(":")
    if _is_file(source) and function.replace(".", "_").isidentifier():
        return [text]
    parts = text.split(",") if "," in text else text.split()
    if parts != [text]:
        return [name for part in parts for name in names_in(part)]
    return [text.lower() if text.lower() in PLAYERS else text]


@cache
def strategy_named(name: str) -> Strategy:
    if name in PLAYERS:
        return PLAYERS[name]
    source, _, function = name.rpartition(":")
    if not (source and function):
        raise BadBot(
            f"unknown bot {name!r}; choose from: {', '.join(PLAYERS)};"
            " or give path/to/file.py:function or module:function"
        )
    module = _module(source)
    try:
        found: object = reduce(getattr, function.split("."), module)
    except AttributeError:
        raise BadBot(f"{source} has nothing named {function!r}") from None
    try:
        signature(cast(Strategy, found)).bind("view", "rng")
    except (TypeError, ValueError):
        raise BadBot(f"{name} must be a function of two arguments, (view, rng)") from None
    return cast(Strategy, found)


def _module(source: str) -> ModuleType:
    by_path = source.endswith(".py") or Path(source).name != source
    if by_path and not _is_file(source):
        raise BadBot(f"there is no file {source}")
    if by_path and not source.endswith(".py"):
        raise BadBot(f"{source} is not a Python file: its name must end in .py")
    try:
        if by_path:
            return _run_file(Path(source).expanduser().resolve())
        _allow_imports_from(Path.cwd())
        return import_module(source)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{source}.".startswith(f"{error.name}."):
            raise BadBot(f"there is no module {source!r}, here or installed") from None
        raise BadBot(f"{source} failed to load:\n{trace(error)}") from None


@cache
def _run_file(path: Path) -> ModuleType:
    # Under a name of its own, so that it cannot displace another module or guest.
    spec = spec_from_file_location(f"arena_guest_{len(sys.modules)}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    _allow_imports_from(path.parent)
    spec.loader.exec_module(module)
    return module


def _allow_imports_from(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def _is_file(path: str) -> bool:
    try:
        return Path(path).expanduser().is_file()
    except (OSError, RuntimeError):
        return False
