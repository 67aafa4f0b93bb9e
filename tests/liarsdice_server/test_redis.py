"""One REDIS_URL means the same to our client and to Celery, and trouble with it is named."""

import pytest
import redis
from kombu import Connection
from kombu.exceptions import OperationalError

from liarsdice_server.config import redis_address
from liarsdice_server.db import redis_link
from tests.support.hosted_redis import HostedRedis
from tests.support.programs import running


@pytest.fixture(scope="module")
def hosted():
    with running(HostedRedis()) as server:
        yield server


@pytest.fixture(autouse=True)
def fresh(hosted, monkeypatch):
    hosted.grant()
    monkeypatch.setattr(redis_link, "TIMEOUT_SECONDS", 10)
    for name, value in {"_resting_until": 0.0, "_refused_until": 0.0, "_quiet_until": {}}.items():
        monkeypatch.setattr(redis_link, name, value)


def celerys_database(url):
    address = redis_address.parse(url)
    try:
        with Connection(address.url, ssl=address.tls) as link:
            link.ensure_connection(max_retries=0)
            return link.default_channel.client.client_info()["db"]
    except (OperationalError, redis.ConnectionError):
        return None


@pytest.mark.parametrize(
    ("host", "query", "accepted"),
    [
        ("localhost", "", False),
        ("localhost", "ssl_cert_reqs=CERT_REQUIRED", False),
        ("localhost", "ssl_cert_reqs=optional", False),
        ("127.0.0.1", "ssl_ca_certs={ca}", False),
        ("localhost", "ssl_ca_certs={ca}", True),
        ("localhost", "ssl_ca_certs={ca}&ssl_cert_reqs=CERT_REQUIRED", True),
        ("localhost", "ssl_ca_certs={ca}&ssl_cert_reqs=required", True),
        ("127.0.0.1", "ssl_ca_certs={ca}&ssl_check_hostname=no", True),
        ("127.0.0.1", "ssl_cert_reqs=CERT_NONE", True),
        ("127.0.0.1", "ssl_cert_reqs=none&socket_timeout=9", True),
    ],
)
def test_both_clients_judge_a_certificate_alike(hosted, settings, host, query, accepted):
    url = settings.REDIS_URL = hosted.tls_url(f"db=3&{query}".format(ca=hosted.certificate), host)
    ours = redis_link.attempt(lambda client: client.client_info()["db"])
    assert ours == celerys_database(url) == (3 if accepted else None)
    assert accepted or "certificate" in redis_link.reading().cause


def test_a_wrong_password_is_named(hosted, settings):
    settings.REDIS_URL = hosted.tls_url("ssl_cert_reqs=none&db=1")
    hosted.grant("resetpass", ">another")
    assert redis_link.reading() == ("down", "Redis refuses the user or password in REDIS_URL.")


def test_a_missing_channel_right_is_named_and_stops_nothing_else(
    hosted, settings, client, db, caplog, monkeypatch
):
    settings.REDIS_URL = hosted.tls_url("ssl_cert_reqs=none&db=2")
    hosted.grant("resetchannels")
    for _ in range(2):
        ready = client.get("/readyz").json()
        assert ready["redis"] == "limited"
        assert "channel liarsdice:wake:2" in ready["redis_cause"]
    assert caplog.text.count("&liarsdice:*") == 1
    assert redis_link.attempt(lambda client: client.ping())
    hosted.grant()
    monkeypatch.setattr(redis_link, "_refused_until", 0.0)
    assert client.get("/readyz").json()["redis"] == "ok"
