"""Each server's token, in a file that only its owner can read."""

import hashlib
import re
import tempfile
from pathlib import Path

import platformdirs


def path_for(server: str) -> Path:
    name = hashlib.sha256(server.encode()).hexdigest()[:32]
    return platformdirs.user_config_path("liarsdice") / "tokens" / name


def load(server: str) -> str | None:
    try:
        token = path_for(server).read_text("utf-8-sig").strip()
    except (OSError, UnicodeError):
        return None
    return token if re.fullmatch(r"[!-~]{1,500}", token) else None


def save(server: str, token: str) -> None:
    path = path_for(server)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A temporary file is private from its first moment, whatever the umask.
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(token)
    Path(draft.name).replace(path)
