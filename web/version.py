"""Tells one build of the browser app from another."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def app_version() -> str:
    """Goes by content, so that every process of one release gives the same."""
    package, digest = Path(__file__).parent, hashlib.sha256()
    for file in sorted([*package.glob("static/**/[!.]*"), *package.glob("templates/**/[!.]*")]):
        if file.is_file():
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
