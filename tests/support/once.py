"""Slow things that one process of a test run makes, and all of them use."""

import atexit
import fcntl
import hashlib
import os
import shutil
import tempfile
import time
from pathlib import Path

import platformdirs

from tests.support.checkout import ROOT

# The workers of a parallel run inherit the folder of the process that started them.
if not {"PYTEST_XDIST_WORKER", "_TEST_RUN_FOLDER"} <= os.environ.keys():
    os.environ["_TEST_RUN_FOLDER"] = tempfile.mkdtemp(prefix="liarsdice-shared-")
    atexit.register(shutil.rmtree, os.environ["_TEST_RUN_FOLDER"], ignore_errors=True)

FOLDER = Path(os.environ["_TEST_RUN_FOLDER"])
# All that decides what a freshly migrated database holds.
SCHEMA_SOURCES = (
    *("constraints.txt", "*/migrations/*.py", "*/*/migrations/*.py", "*/apps.py"),
    *("notices/push_keys.py", "players/closed_accounts.py", "players/services/roles.py"),
)
KEPT_SECONDS = 7 * 86400


def made_once(name, fill, within=FOLDER):
    """The folder of that name. The first to ask runs `fill(folder)`, while the others wait."""
    folder = within / name
    with (within / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            draft = Path(tempfile.mkdtemp(dir=within))
            fill(draft)
            draft.rename(folder)
    return folder


def made_once_for_schema(name, fill):
    """Like `made_once`, but kept for later runs until the schema changes."""
    sources = sorted(path for pattern in SCHEMA_SOURCES for path in ROOT.glob(pattern))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    cache = platformdirs.user_cache_path("liarsdice-tests", ensure_exists=True)
    for old in cache.iterdir():
        if old.name != digest and time.time() - old.stat().st_mtime > KEPT_SECONDS:
            shutil.rmtree(old, ignore_errors=True)
    (cache / digest).mkdir(exist_ok=True)
    return made_once(name, fill, cache / digest)
