"""Where `--export` writes."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO

STANDARD_OUTPUT = "-"


class Unwritable(Exception):
    """The games cannot be saved; the message says where and why."""


@contextmanager
def writing_to(name: str, stdout: TextIO) -> Iterator[Callable[[str], None]]:
    """Give a function that writes text. The file is opened first, so a bad path costs no games."""
    opened, stream = ExitStack(), stdout
    if name != STANDARD_OUTPUT:
        with _blaming(name):
            path = Path(name).expanduser()
            stream = opened.enter_context(path.open("w", encoding="utf-8", newline="\n"))

    def write(text: str) -> None:
        with _blaming(name):
            stream.write(text)
            stream.flush()

    try:
        yield write
    finally:
        with _blaming(name):
            opened.close()


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    # The second is for a ~name that is nobody's home.
    except (OSError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or str(error).rstrip(".")
        raise Unwritable(f"cannot write the games to {name!r}: {cause}.") from None
