"""The addresses that `serve` prints, and that links for others use."""

import socket
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest

from liarsdice_server.management.commands.serve import _local_url, _urls_for_others
from liarsdice_server.network import interfaces, own_address


@pytest.mark.parametrize(
    ("family", "host", "shown"),
    [
        (socket.AF_INET, "0.0.0.0", "127.0.0.1"),
        (socket.AF_INET, "localhost", "localhost"),
        (socket.AF_INET6, "::", "::1"),
        (socket.AF_INET6, "::0", "::1"),
    ],
)
def test_it_is_a_loopback_address_of_the_family_listened_on(family, host, shown):
    # Bound but not listening, so that nothing is opened to the network.
    with socket.socket(family) as bound:
        bound.bind((host, 0))
        url = urlsplit(_local_url(host, bound))
        assert (url.hostname, url.port) == (shown, bound.getsockname()[1])


@pytest.fixture
def adapters(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "unplugged": "10.0.0.9",
        "en5": "169.254.3.4",
        "wlan0": "192.168.1.20",
    }
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in found.items()}
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in found}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


def test_the_network_that_phones_are_on_comes_first(adapters):
    assert interfaces.addresses(socket.AF_INET) == ["192.168.1.20", "172.17.0.1"]


@pytest.mark.parametrize(
    ("host", "changed", "shared"),
    [
        ("0.0.0.0", {}, ["192.168.1.20", "172.17.0.1"]),
        ("127.0.0.1", {}, []),
        ("0.0.0.0", {"PUBLIC_URL": "https://dice.example"}, ["dice.example"]),
        ("0.0.0.0", {"ALLOWED_HOSTS": ["dice.example"]}, []),
        ("0.0.0.0", {"FIND_ADDRESS": False}, []),
    ],
)
def test_only_addresses_that_would_answer_are_offered(adapters, settings, host, changed, shared):
    for name, value in ({"ALLOWED_HOSTS": ["*"]} | changed).items():
        setattr(settings, name, value)
    with socket.socket() as bound:
        bound.bind((host, 0))
        urls = _urls_for_others(_local_url(host, bound), bound)
    assert [urlsplit(url).hostname for url in urls] == shared


@pytest.mark.parametrize(
    ("public", "served_at", "host", "peer", "origin"),
    [
        (
            "https://dice.example",
            "http://10.0.0.2:80",
            "10.0.0.2",
            "10.0.0.3",
            "https://dice.example",
        ),
        ("", "http://10.0.0.2:80", "localhost:80", "127.0.0.1", "http://10.0.0.2:80"),
        ("", "http://10.0.0.2:80", "[::1]", "::1", "http://10.0.0.2:80"),
        ("", "http://10.0.0.2:80", "laptop.local", "127.0.0.1", None),
        ("", "http://10.0.0.2:80", "localhost", "10.0.0.3", None),
        ("", "http://127.0.0.1:80", "localhost", "127.0.0.1", None),
    ],
)
def test_links_lead_where_others_can_follow(
    db, client, settings, tmp_path, public, served_at, host, peer, origin
):
    settings.PUBLIC_URL, settings.DATA_DIR, settings.ALLOWED_HOSTS = public, tmp_path, ["*"]
    own_address.remember(served_at)
    asker = {"HTTP_HOST": host, "REMOTE_ADDR": peer}
    assert client.get("/api/v1/share-origin", **asker).json() == {"origin": origin}
    assert f'data-share-origin="{origin or ""}"' in client.get("/", **asker).text
