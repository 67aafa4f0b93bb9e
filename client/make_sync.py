"""Makes the blocking client from the async one. `make format` runs it."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import unasync

PACKAGE = Path(__file__).resolve().parent / "liarsdice_client"
BY_HAND = ("__init__.py", "runtime.py")
NOTICE = "# Made from _async/{} by `make format`. Edit that file, not this one.\n"
NAMES = {
    "_async": "_sync",
    "AsyncApp": "App",
    "AsyncBaseTransport": "BaseTransport",
    "AsyncClient": "Client",
    "AsyncTurn": "Turn",
    "aclose": "close",
    "aclosing": "closing",
    "aiter_bytes": "iter_bytes",
    "aiter_sse": "iter_sse",
    "anext": "next",
    "aread": "read",
}


def write(folder: Path) -> None:
    sources = [file for file in (PACKAGE / "_async").glob("*.py") if file.name not in BY_HAND]
    with TemporaryDirectory() as scratch:
        rule = unasync.Rule(str(PACKAGE / "_async"), scratch, NAMES)
        unasync.unasync_files(map(str, sources), [rule])
        for file in Path(scratch).iterdir():
            (folder / file.name).write_text(NOTICE.format(file.name) + file.read_text())
    root = PACKAGE.parents[1]
    for step in (["check", "--select=I", "--fix"], ["format"]):
        command = [sys.executable, "-m", "ruff", *step, "--quiet", "--config=pyproject.toml"]
        subprocess.run([*command, folder.resolve()], cwd=root, check=True)


if __name__ == "__main__":
    write(PACKAGE / "_sync")
