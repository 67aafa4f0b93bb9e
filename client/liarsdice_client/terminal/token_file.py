"""Each server's token, with any refresh token, in a file that only its owner can read."""

import hashlib
import re
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

if sys.platform != "win32":
    import fcntl

LOCK_SECONDS = 30


def path_for(server: str) -> Path:
    name = hashlib.sha256(server.encode()).hexdigest()[:32]
    return platformdirs.user_config_path("liarsdice") / "tokens" / name


def load(server: str) -> tuple[str | None, str | None]:
    """Return the token and the refresh token."""
    try:
        text = path_for(server).read_text("utf-8-sig").strip()
    except (OSError, UnicodeError):
        return None, None
    found = re.fullmatch(r"([!-~]{1,500})(?:\n([!-~]{1,500}))?", text)
    return (found[1], found[2]) if found else (None, None)


def save(server: str, token: str, refresh_token: str | None = None) -> None:
    path = path_for(server)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A temporary file is private from its first moment, whatever the umask.
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(f"{token}\n{refresh_token}" if refresh_token else token)
    Path(draft.name).replace(path)


@contextmanager
def locked(server: str) -> Iterator[None]:
    """Keep other terminals waiting, since a refresh token that is used twice ends the sign-in."""
    with (path_for(server).parent.parent / "refresh.lock").open("a") as lock:
        # A terminal that is frozen with the lock must not stop this one for ever.
        give_up_at = time.monotonic() + LOCK_SECONDS
        while sys.platform != "win32" and time.monotonic() < give_up_at:
            with suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            time.sleep(0.1)
        yield
