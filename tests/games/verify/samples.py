"""A real export in format 1, saved from the API. Never regenerate it: it must verify for ever.

Perudo for ann, bo, a bot and cy. A fifth player left before the start; then come calls, an exact,
a palifico round, a stand-in's bid, a forfeit and a resignation.
"""

import json
from pathlib import Path

SAMPLE = Path(__file__).with_name("format-1.json")


def sample():
    return json.loads(SAMPLE.read_bytes())


def events(export, kind):
    return [event["data"] for event in export["events"] if event["type"] == kind]


def renumbered(export):
    for seq, event in enumerate(export["events"], start=1):
        event["seq"] = seq
    export["version"] = len(export["events"])
    return export


def places(value, path=()):
    """Every value inside another, as its path, its container and its key there."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield (*path, key), value, key
            yield from places(value[key], (*path, key))
