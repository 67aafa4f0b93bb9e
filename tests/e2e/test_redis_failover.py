"""REDIS_URL's name moves to a new primary, while the old node stays up as a replica."""

import pytest
import redis

from liarsdice_server import limits
from liarsdice_server.db import redis_link
from liarsdice_server.metrics.ledger import Ledger
from liarsdice_server.news import wakeups
from tests.support.forwarder import Forwarder
from tests.support.processes import Deployment
from tests.support.programs import running
from tests.support.services import Redis
from tests.support.waiting import wait_until


class Pair:
    def __init__(self, old, new, name):
        self.url = old.url.replace(f":{old.port}/", f":{name.port}/")
        self.old, self.new = (redis.Redis.from_url(node.url) for node in (old, new))
        self.new.config_set("requirepass", old.password)
        self._name, self._new_port = name, new.port

    def demote(self):
        # It follows nobody, so that no message reaches it by replication.
        self.old.replicaof("127.0.0.1", 0)

    def move_name(self):
        self._name.target = self._new_port

    def fail_over(self):
        self.move_name()
        self.demote()


@pytest.fixture
def pair(settings, monkeypatch):
    monkeypatch.setattr(redis_link, "TIMEOUT_SECONDS", 10)
    monkeypatch.setattr(redis_link, "REST_SECONDS", 0)
    monkeypatch.setattr(redis_link, "_resting_until", 0.0)
    monkeypatch.setattr(redis_link, "_refused_until", 0.0)
    with running(Redis()) as old, running(Redis()) as new, Forwarder(old.port) as name:
        pair = Pair(old, new, name)
        settings.REDIS_URL = pair.url
        with pair.old, pair.new:
            yield pair


def test_the_first_request_after_it_is_counted_on_the_new_primary(pair, settings):
    settings.RATE_LIMITS = True
    # Its key lasts for hours, where that of a general rate is gone in a second.
    rate = "account_mail"
    limits.spend((rate, "before"))
    pair.fail_over()
    limits.spend((rate, "after"))
    assert pair.new.keys() == [f"rate:{rate}:after".encode()]


def test_metrics_are_added_once_to_the_new_primary(pair):
    ledger = Ledger()
    assert ledger.totals() == {}
    ledger.add(("moves",), 3)
    pair.fail_over()
    assert ledger.totals() == {("moves",): 3}


def test_the_first_wake_up_after_it_is_published_on_the_new_primary(pair):
    wakeups._send([{"before": None}])
    pair.fail_over()
    with pair.new.pubsub() as heard:
        heard.psubscribe("*:after")
        assert wait_until(heard.get_message)["type"] == "psubscribe"
        wakeups._send([{"after": None}])
        assert wait_until(heard.get_message)["channel"] == wakeups.channel_of("after").encode()


def test_a_replica_is_named_until_the_name_moves(pair):
    assert redis_link.state() == "ok"
    pair.demote()
    assert redis_link.reading() == ("down", "REDIS_URL leads to a read-only replica.")
    pair.move_name()
    assert redis_link.state() == "ok"


def test_the_relay_the_worker_and_beat_follow_with_no_restart(pair, tmp_path):
    def is_used(node):
        commands = {client["cmd"] for client in node.client_list()}
        ticks = node.info("commandstats").get("cmdstat_lpush", {}).get("calls")
        return ticks and "brpop" in commands and node.pubsub_channels()

    with Deployment(tmp_path, redis_url=pair.url) as deployment:
        deployment.start()
        wait_until(lambda: is_used(pair.old), timeout=60)
        pair.demote()
        wait_until(lambda: not pair.old.pubsub_channels(), timeout=30)
        pair.move_name()
        wait_until(lambda: is_used(pair.new), timeout=60)
        assert all(process.running for process in deployment.processes)
