"""Keeps the API tests off the network."""

import pytest

from liarsdice_server import outgoing


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    """Addresses by host name. No other name resolves."""
    names = {}
    monkeypatch.setattr(outgoing, "resolve", lambda host: names.get(host, []))
    return names
