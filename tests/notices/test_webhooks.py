"""Managing webhooks, and which URLs they may have."""

import pytest

from liarsdice_server.config.environment import Rate
from players.models import Token
from tests.support.clients import ok, refused

URL = "https://bot.example/dice"


def add(player, url=URL, **fields):
    return player.post("/me/webhooks", {"url": url, **fields})


def test_a_webhook_wants_everything_by_default_and_shows_its_secret_once(ann):
    hook = ok(add(ann), 201)
    assert hook.pop("secret").startswith("whsec_")
    assert hook["events"] == [
        "your_turn",
        "deadline_near",
        "stall_warning",
        "game_started",
        "seat_lost",
        "game_over",
        "invitation",
        "removed",
        "search_expired",
        *(f"tournament_{kind}" for kind in ("invitation", "round", "withdrawn")),
        "knocked_out",
        "tournament_over",
        "tournament_edited",
        *(f"club_{kind}" for kind in ("invitation", "request", "admitted", "removed")),
        "season_reminder",
        "season_paused",
    ]
    assert ann.everything("/me/webhooks") == [hook]
    ok(ann.post(f"/me/webhooks/{hook['id']}/test"), 202)
    ok(ann.delete(f"/me/webhooks/{hook['id']}"), 204)
    assert ann.everything("/me/webhooks") == []


def test_a_webhook_is_read_as_people_type_it(ann):
    hook = ok(add(ann, " HTTPS://Bot.Example/dice#top\n", events="Your-Turn"), 201)
    assert (hook["url"], hook["events"]) == (URL, ["your_turn"])


def test_a_url_that_cannot_be_used_is_refused_by_name(ann):
    for url in (
        *("", 7, "bot.example", "ftp://bot.example", "https://", "https://a b.example", "http://["),
        *("https://bot.example:99999", "https://bot.example:x", "https://ann:pw@bot.example"),
        *("https://a..example", "https://xn--.example", "http://999.1.1.1", URL + "é" * 1000),
    ):
        assert list(refused(add(ann, url), 400, "invalid_request")["errors"]) == ["url"], url


@pytest.mark.parametrize("events", [[], ["test"], [4], {"your_turn": True}])
def test_events_must_be_known(ann, events):
    assert list(refused(add(ann, events=events), 400, "invalid_request")["errors"]) == ["events"]


def test_a_private_address_needs_the_operators_leave(ann, dns, settings):
    dns["bot.example"] = ["10.0.0.7"]
    urls = (URL, "http://127.0.0.1/", "http://[::ffff:10.0.0.7]/")
    for url in urls:
        assert "public" in refused(add(ann, url), 400, "invalid_request")["detail"]
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    for url in urls:
        ok(add(ann, url), 201)


def test_a_webhook_is_its_owners_alone(ann, bo):
    path = f"/me/webhooks/{ok(add(ann), 201)['id']}"
    assert bo.everything("/me/webhooks") == []
    for answer in (bo.delete(path), bo.get(f"{path}/deliveries"), bo.post(f"{path}/test")):
        refused(answer, 404, "not_found")


def test_webhooks_need_the_account_scope(ann):
    Token.objects.update(scopes="read play")
    for answer in (add(ann), ann.get("/me/webhooks")):
        refused(answer, 403, "insufficient_scope")


def test_webhooks_and_tests_are_limited(ann, limited):
    limited.QUOTAS["webhooks"], limited.RATES["webhook_test"] = 1, Rate(1, 60)
    path = f"/me/webhooks/{ok(add(ann), 201)['id']}/test"
    refused(add(ann), 409, "quota_reached")
    ok(ann.post(path), 202)
    refused(ann.post(path), 429, "rate_limited")


def test_deliveries_are_paged_newest_first(ann):
    path = f"/me/webhooks/{ok(add(ann), 201)['id']}"
    sent = [ok(ann.post(f"{path}/test"), 202) for _ in range(3)]
    assert ann.everything(f"{path}/deliveries?limit=2") == sent[::-1]
