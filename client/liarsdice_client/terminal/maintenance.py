"""Saying that the operator has paused all clocks."""

from liarsdice_client import Client

PAUSED = "Paused for maintenance: no clock runs, and quick matches and new rounds wait."


def lines(api: Client) -> list[str]:
    return [PAUSED] if api.maintenance().paused else []
