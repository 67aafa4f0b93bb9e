"""Gives the server and the client their version when either is built. Nobody sets it by hand.

In 0.2.20261231103612.113, the last two numbers are the time of the newest commit, in UTC, and the
count of commits. The time comes first because a shallow clone cannot count. The count tells apart
commits of one second, and those made by a clock that is behind.

An sdist carries its version, and the build backend reads that instead.
"""

import os
import subprocess
from datetime import UTC, datetime
from pathlib import Path

SERIES = "0.2"
SOURCE_SUFFIXES = (".css", ".html", ".js", ".py", ".toml")


def version() -> str:
    times = _commit_times()
    newest = datetime.fromtimestamp(max(times) if times else _last_edit(), UTC)
    return f"{SERIES}.{newest:%Y%m%d%H%M%S}.{len(times)}"


def _commit_times() -> list[int]:
    try:
        # A copy that merely lies inside some other repository has no history there.
        _git("ls-files", "--error-unmatch", "pyproject.toml")
        commits = _git("rev-list", "--timestamp", "HEAD")
    except (OSError, subprocess.CalledProcessError):
        return []
    return [int(line.split()[0]) for line in commits.splitlines()]


def _git(*arguments: str) -> str:
    return subprocess.run(["git", *arguments], capture_output=True, check=True, text=True).stdout


def _last_edit() -> float:
    """For a tree with no history. `git archive` gives every file the time of its commit."""
    times = []
    for folder, inside, names in os.walk("."):
        inside[:] = [name for name in inside if name[0] != "." and name != "node_modules"]
        sources = (Path(folder, name) for name in names if name.endswith(SOURCE_SUFFIXES))
        times += [source.lstat().st_mtime for source in sources]
    return max(times)
