"""Slow things that one process of a test run makes, and all of them use."""

import atexit
import fcntl
import os
import shutil
import tempfile
from pathlib import Path

# The workers of a parallel run inherit the folder of the process that started them.
if not {"PYTEST_XDIST_WORKER", "_TEST_RUN_FOLDER"} <= os.environ.keys():
    os.environ["_TEST_RUN_FOLDER"] = tempfile.mkdtemp(prefix="liarsdice-shared-")
    atexit.register(shutil.rmtree, os.environ["_TEST_RUN_FOLDER"], ignore_errors=True)

FOLDER = Path(os.environ["_TEST_RUN_FOLDER"])


def made_once(name, fill):
    """The folder of that name. The first to ask runs `fill(folder)`, while the others wait."""
    folder = FOLDER / name
    with (FOLDER / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            draft = Path(tempfile.mkdtemp(dir=FOLDER))
            fill(draft)
            draft.rename(folder)
    return folder
