"""The full set-up on a Redis with TLS, limited rights and other deployments beside it."""

import httpx
import redis

from tests.support.clients import NO_AUTHORITIES, Game, Player, ok
from tests.support.hosted_redis import HostedRedis
from tests.support.processes import Deployment
from tests.support.programs import running
from tests.support.waiting import wait_until


def test_it_keeps_to_its_database_and_its_ticks_do_not_pile_up(tmp_path):
    with running(HostedRedis()) as hosted:
        hosted.grant()
        url = hosted.tls_url(f"db=3&ssl_cert_reqs=CERT_REQUIRED&ssl_ca_certs={hosted.certificate}")
        admin = redis.Redis.from_url(f"{hosted.url}?db=3")
        with Deployment(tmp_path, redis_url=url) as deployment, admin, admin.pubsub() as heard:
            # After a timeout, a process would publish no wake-ups for a while.
            deployment.override("liarsdice_server.db.redis_link.TIMEOUT_SECONDS", 10)
            admin.lpush("games", *["an old tick"] * 1000)
            deployment.beat()
            server = deployment.serve()
            wait_until(lambda: admin.llen("games") == 100, timeout=30)
            assert b'"task": "' in admin.lindex("games", 0)
            admin.delete("games")

            deployment.worker()
            ann, bo = (Player.registered(url=server.url) for _ in range(2))
            wait_until(
                lambda: httpx.get(
                    f"{server.url}/readyz", trust_env=False, verify=NO_AUTHORITIES, timeout=30
                ).json()["last_sweep_seconds"],
                timeout=30,
            )
            assert wait_until(admin.pubsub_channels) == [b"liarsdice:wake:3"]
            heard.psubscribe("*:game:*")
            assert wait_until(heard.get_message)["type"] == "psubscribe"
            ok(Game(ann, bo).bid(1, 2))
            message = wait_until(lambda: heard.get_message(ignore_subscribe_messages=True))
            assert message["channel"].startswith(b"liarsdice:wake:3:")
            assert list(admin.info("keyspace")) == ["db3"]
            assert admin.acl_log() == []
            assert "Traceback" not in deployment.logs
            # On a busy machine a connection can outlast the client's patience.
            slow = '"message":"Redis is not answering","cause":"TimeoutError"'
            assert "Redis" not in deployment.logs.replace(slow, "")
