"""Saying that the operator has paused all clocks."""

from liarsdice_client import Client, Refused

PAUSED = "Paused for maintenance: no clock runs, and quick matches and new rounds wait."


def lines(api: Client) -> list[str]:
    try:
        return [PAUSED] if api.maintenance().paused else []
    except Refused as refusal:
        if refusal.code != "not_found":  # An older server cannot say.
            raise
        return []
