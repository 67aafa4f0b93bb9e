"""Request rates and the open-table quota, in memory, in Redis, and with Redis stopped."""

import pytest
import redis
from django.test import Client

from liarsdice_server import limits
from liarsdice_server.config.environment import Rate
from liarsdice_server.db import redis_link
from tests.support.clients import PASSWORD, Game, Player, ok, refused
from tests.support.waiting import wait_until

pytestmark = pytest.mark.django_db

DAY = 86400
HOME, AWAY = "192.0.2.1", "192.0.2.2"


@pytest.fixture
def with_redis(limited, redis_server, monkeypatch):
    monkeypatch.setattr(redis_link, "_resting_until", 0.0)
    # A busy machine must not trip the breaker, which would move the counts into memory.
    monkeypatch.setattr(redis_link, "TIMEOUT_SECONDS", 10)
    limited.REDIS_URL = redis_server.url
    return redis_server


@pytest.fixture(params=["memory", "redis"])
def rates(request, ann, bo, limited):
    """settings.RATES behind one proxy, with ann and bo registered before counting starts."""
    limited.PROXIES = 1
    if request.param == "redis":
        request.getfixturevalue("with_redis")
    yield limited.RATES
    assert bool(limits._buckets) == (request.param == "memory")


def via(address):
    return {"headers": {"X-Forwarded-For": address}}


def look(address):
    return Player().get("/rules", **via(address))


def sign_in(password, address=HOME, username="ann"):
    return Player().post("/tokens", {"username": username, "password": password}, **via(address))


def slowed(response):
    refused(response, 429, "rate_limited")
    return int(response.headers["Retry-After"])


def test_a_players_rate_follows_them_to_any_address(rates, ann, bo):
    rates["player"] = Rate(2, DAY)
    ok(ann.get("/me", **via(HOME)))
    ok(ann.get("/me", **via(AWAY)))
    assert DAY / 4 < slowed(ann.post("/games")) <= DAY / 2
    ok(bo.get("/me", **via(HOME)))


def test_the_address_rate_counts_players_strangers_and_bad_tokens(rates, ann):
    rates["address"] = Rate(3, DAY)
    ok(ann.get("/me", **via(HOME)))
    ok(look(HOME))
    refused(Player(token="unknown").get("/me", **via(HOME)), 401, "not_authenticated")
    slowed(look(HOME))
    ok(look(AWAY))


def test_a_request_that_one_rate_refuses_costs_nothing_from_another(rates, ann, bo):
    rates.update(player=Rate(1, DAY), address=Rate(2, DAY))
    ok(ann.get("/me"))
    slowed(ann.get("/me"))
    ok(bo.get("/me"))


def test_an_allowance_refills(rates):
    rates["address"] = Rate(1, 1)
    wait_until(lambda: look(HOME).status_code == 429)
    wait_until(lambda: look(HOME).status_code == 200)


def test_registration_is_limited_for_each_address(rates, anyone):
    rates["registration"] = Rate(1, DAY)
    ok(anyone.post("/players", {"username": "cy", "password": PASSWORD}, **via(HOME)), 201)
    second = {"username": "di", "password": PASSWORD}
    slowed(anyone.post("/players", second, **via(HOME)))
    ok(anyone.post("/players", second, **via(AWAY)), 201)


def test_sign_in_is_limited_for_each_address_whatever_the_name(rates):
    rates["sign_in"] = Rate(2, DAY)
    ok(sign_in(PASSWORD), 201)
    refused(sign_in(PASSWORD, username="nobody"), 401, "not_authenticated")
    slowed(sign_in(PASSWORD, username="bo"))
    ok(sign_in(PASSWORD, AWAY), 201)


def test_wrong_passwords_shut_one_address_out_of_one_account(rates):
    rates["wrong_password"] = Rate(2, DAY)
    for spelling in ("ann", " ANN "):
        ok(sign_in(PASSWORD), 201)
        refused(sign_in("wrong", username=spelling), 401, "not_authenticated")
    slowed(sign_in(PASSWORD))
    ok(sign_in(PASSWORD, AWAY), 201)
    ok(sign_in(PASSWORD, username="bo"), 201)


def test_wrong_passwords_from_all_addresses_add_up_but_tokens_still_work(rates, ann):
    rates["wrong_password_anywhere"] = Rate(2, DAY)
    for address in (HOME, AWAY):
        refused(sign_in("wrong", address), 401, "not_authenticated")
    slowed(sign_in("wrong", "192.0.2.3"))
    ok(ann.get("/me"))


def test_every_password_prompt_shares_the_wrong_password_rate(limited, ann):
    limited.RATES["wrong_password"] = Rate(2, DAY)
    change = {"password": "another long phrase", "current_password": "wrong"}
    refused(ann.post("/me/password", change), 403, "forbidden")
    form = {"username": "ann", "password": "wrong"}
    assert b"Slow down" not in Client().post("/admin/login/", form).content
    assert b"Slow down" in Client().post("/admin/login/", form).content
    slowed(sign_in(PASSWORD, "127.0.0.1"))


def test_forwarded_addresses_are_ignored_where_no_proxy_is_trusted(limited):
    limited.PROXIES = 0
    limited.RATES["address"] = Rate(1, DAY)
    ok(look(HOME))
    slowed(look(AWAY))


@pytest.mark.parametrize(
    ("proxies", "first", "same", "other"),
    [
        (None, HOME, f"{AWAY}, {HOME}, 127.0.0.1", f"{HOME}, 127.0.0.1, {AWAY}"),
        (1, HOME, f"{AWAY}, {HOME}", f"{HOME}, {AWAY}"),
        (2, f"{HOME}, 192.0.2.8", f"{AWAY}, {HOME}, 192.0.2.9", f"{AWAY}, 192.0.2.8"),
        (1, HOME, f"{HOME}:5000", f"{AWAY}:5000"),
        (1, HOME, f"::ffff:{HOME}", f"::ffff:{AWAY}"),
        (1, "2001:db8::1", "[2001:db8::2]:5000", "2001:db8:0:1::1"),
    ],
)
def test_the_client_is_the_address_that_the_outermost_proxy_saw(
    limited, proxies, first, same, other
):
    limited.PROXIES = proxies
    limited.RATES["address"] = Rate(1, DAY)
    ok(look(first))
    slowed(look(same))
    ok(look(other))


def trips_to_redis(server):
    with redis.Redis.from_url(server.url) as client:
        stats = client.info("commandstats").get("cmdstat_evalsha", {})
    return stats.get("calls", 0) - stats.get("failed_calls", 0)


def test_a_general_rate_goes_to_redis_seldom_until_it_is_half_used(with_redis, limited):
    limited.RATES["address"] = Rate(200, DAY)
    for _ in range(88):
        limits.spend_roughly(("address", HOME))
    assert trips_to_redis(with_redis) == 8
    for _ in range(112):
        limits.spend_roughly(("address", HOME))
    slowed(look(HOME))


def test_another_process_lets_a_twentieth_through_before_it_learns_of_a_full_bucket(
    with_redis, limited
):
    limited.RATES["address"] = Rate(70, DAY)
    limits.spend(("address", HOME), requests=70)
    assert [look(HOME).status_code for _ in range(6)] == [200] * 3 + [429] * 3


def test_a_process_forgets_a_caller_whose_bucket_has_drained(with_redis, limited):
    limited.RATES["address"] = Rate(200, DAY)
    for caller in ("gone", "recent"):
        limits.spend_roughly(("address", caller))
    limits._tabs["rate:address:gone"].lapses_at -= DAY + 1
    limits.spend_roughly(("address", "new"))
    assert list(limits._tabs) == ["rate:address:recent", "rate:address:new"]


def test_buckets_in_redis_expire(with_redis, limited):
    limited.RATES["address"] = Rate(1, 60)
    ok(look(HOME))
    with redis.Redis.from_url(with_redis.url) as client:
        [key] = client.keys()
        assert 0 < client.ttl(key) <= 60


def test_with_redis_stopped_requests_are_served_and_still_limited(with_redis, limited):
    limited.RATES["address"] = Rate(1, DAY)
    ok(look(HOME))
    slowed(look(HOME))

    with_redis.stop("immediate")
    ok(look(HOME))
    slowed(look(HOME))

    # The bucket in memory is now full, so only the new, empty Redis can let a request in.
    with_redis.start()
    wait_until(lambda: look(HOME).status_code == 200)


def test_only_waiting_tables_count_against_the_quota(limited, ann, bo):
    limited.QUOTAS["open_tables"] = 2
    started, left = Game(ann), Game(ann)
    assert "at most 2 open tables" in refused(ann.post("/games"), 409, "quota_reached")["detail"]
    ok(bo.post("/games"), 201)

    ok(started.join(bo))
    ok(ann.post(f"{left.path}/leave"))
    ok(ann.post("/games"), 201)
    ok(ann.post("/games"), 201)
    refused(ann.post("/games"), 409, "quota_reached")


def test_a_retry_of_the_table_that_filled_the_quota_succeeds(limited, ann):
    limited.QUOTAS["open_tables"] = 1
    first = ok(ann.post("/games", key="once"), 201)
    assert ok(ann.post("/games", key="once"), 201)["id"] == first["id"]


def test_switching_limits_off_lifts_rates_and_quotas(limited, ann):
    limited.RATES["player"], limited.QUOTAS["open_tables"] = Rate(1, DAY), 1
    ok(ann.post("/games"), 201)
    slowed(ann.post("/games"))
    limited.RATE_LIMITS = False
    ok(ann.post("/games"), 201)


def test_the_defaults_allow_a_burst_of_300_and_ten_wrong_passwords(limited, ann):
    for _ in range(300):
        limits.spend(("address", HOME), ("player", ann.id))
    for _ in range(10):
        refused(sign_in("wrong"), 401, "not_authenticated")
