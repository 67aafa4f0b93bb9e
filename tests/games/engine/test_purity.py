"""The engine stands alone."""

import ast
import sys
from pathlib import Path

import games.engine

IMPURE = {"datetime", "os", "random", "secrets", "time", "uuid"}


def imported_modules():
    for path in Path(games.engine.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_the_engine_imports_only_the_standard_library_and_no_clock_or_randomness():
    outside = {
        name.partition(".")[0]
        for name in imported_modules()
        if not f"{name}.".startswith("games.engine.")
    }
    assert "dataclasses" in outside
    assert outside <= sys.stdlib_module_names - IMPURE
