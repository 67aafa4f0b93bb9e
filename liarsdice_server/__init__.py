"""The project around the apps: settings, processes and shared plumbing."""

from functools import cache
from importlib import metadata


@cache
def version() -> str:
    return metadata.version("liarsdice-server")
