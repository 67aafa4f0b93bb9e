"""A proxy on this machine is trusted by default, and any other is named until it is declared."""

import pytest
from django.test import RequestFactory

from dashboard.overview.warnings import proxy_alarms
from liarsdice_server.http import proxies

VISITOR, PROXY = "198.51.100.7", "192.0.2.1"


def passed(peer, **headers):
    request = RequestFactory().get("/", REMOTE_ADDR=peer, headers=headers)
    return proxies.find_client(lambda request: request)(request)


@pytest.mark.parametrize(
    ("declared", "peer", "client", "secure"),
    [
        (None, "127.0.0.1", VISITOR, True),
        (None, "::1", VISITOR, True),
        (None, "::ffff:127.0.0.1", VISITOR, True),
        (None, PROXY, PROXY, False),
        (0, "127.0.0.1", "127.0.0.1", False),
        (1, PROXY, VISITOR, True),
    ],
)
def test_only_a_local_or_declared_proxy_is_believed(settings, declared, peer, client, secure):
    settings.PROXIES = declared
    request = passed(peer, x_forwarded_for=VISITOR, x_forwarded_proto="https")
    assert (request.META["REMOTE_ADDR"], request.is_secure()) == (client, secure)


@pytest.mark.parametrize(
    ("peer", "headers", "count"),
    [
        (PROXY, {"x_forwarded_for": VISITOR}, 1),
        (PROXY, {"x_real_ip": VISITOR}, 1),
        ("127.0.0.1", {"x_forwarded_for": f"{VISITOR}, {PROXY}"}, 2),
    ],
)
def test_another_proxy_is_named_once_in_the_log_and_on_the_overview(caplog, peer, headers, count):
    proxies._report.cache_clear()
    passed(peer, **headers)
    [alarm] = proxy_alarms(passed(peer, **headers))
    assert PROXY in alarm.remedy and f"LIARSDICE_PROXIES={count}" in alarm.remedy
    assert caplog.messages == [alarm.remedy]


def test_a_trusted_proxy_or_none_raises_no_alarm():
    for request in (passed("127.0.0.1", x_forwarded_for=VISITOR), passed(VISITOR)):
        assert list(proxy_alarms(request)) == []
