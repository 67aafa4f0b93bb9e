"""What the admin shows, finds and warns of."""

import re
from datetime import timedelta

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import models
from games.services import deadlines
from liarsdice_server import redis_link
from liarsdice_server.read_only_admin import CappedPaginator
from players.models import Delivery
from players.models import Player as Account
from players.services import roles
from tests.support.admin_rows import fill_queues
from tests.support.clients import Game, Player, ok
from tests.support.waiting import wait_until

GAMES, PLAYERS = "/admin/games/game/", "/admin/players/player/"


@pytest.fixture
def operator(db, client):
    account = Account.objects.create_user("operator")
    roles.assign(actor=None, reason="test", player_id=account.id, role=roles.ADMINISTRATOR)
    client.force_login(account)
    return client


def page(client, path, **query):
    response = client.get(path, query)
    assert response.status_code == 200, path
    return response.content.decode()


def listed(client, path, **query):
    return [str(row.pk) for row in client.get(path, query).context["cl"].result_list]


def every_page(game):
    yield "/admin/"
    for model in admin.site._registry:
        path = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        own = {models.Game: game.id, Account: game.players[0].id}
        yield path
        yield f"{path}{own.get(model) or model.objects.order_by('pk').last().pk}/change/"


def test_no_page_runs_more_queries_for_more_rows(operator, ann, bo, cy):
    def queries(game):
        fill_queues(game)
        counts = []
        for path in list(every_page(game)):
            # The first load fills Django's cache of content types.
            page(operator, path)
            with CaptureQueriesContext(connection) as ran:
                page(operator, path)
            counts.append(len(ran))
        return counts

    small = Game(ann, bo)
    ok(small.bid(1, 2))
    few = queries(small)
    small.finish()
    large = Game(ann, bo, cy, Player.registered())
    for _ in range(3):
        ok(large.bid(1, 2))
        ok(large.call())
        fill_queues(large)
    assert queries(large) == few
    assert max(few) < 25


def test_what_users_wrote_stays_text(operator, game):
    ok(game.bid(1, 2))
    fill_queues(game, text="<script>hi</script>")
    pages = [page(operator, path) for path in every_page(game)]
    assert not any("<script>hi" in each for each in pages)
    assert sum("&lt;script&gt;hi" in each for each in pages) == 6


def test_the_timeline_draws_the_hands_of_ended_rounds_only(operator, game):
    ok(game.bid(1, 2))
    outcome = ok(game.call())["last_round"]
    ok(game.bid(2, 3))
    live, ended = page(operator, f"{GAMES}{game.id}/change/").split('id="round-')[1:]

    def dice(part):
        drawn = re.findall(r'<svg class="ld-die ([\w-]*)".*?>(.*?)</svg>', part)
        return [(mark, pips.count("<circle")) for mark, pips in drawn]

    assert dice(live) == [("", 3)]
    shown = dice(ended)[2:]
    assert [face for _, face in shown] == [f for hand in outcome["hands"] for f in hand["dice"]]
    assert sum(mark == "ld-counts" for mark, _ in shown) == outcome["count"]


def test_a_player_page_has_their_games_tokens_apps_and_webhooks(operator, game, ann):
    fill_queues(game)
    html = page(operator, f"{PLAYERS}{ann.id}/change/")
    part = {each.split('"')[0]: each for each in html.split('<section class="ld-card" id="')}
    assert f"{GAMES}{game.id}/" in part["games"]
    assert "sample words" in part["tokens"]
    assert "authorized" in part["apps"] and "their own" in part["apps"]
    assert "hooks.example" in part["webhooks"] and "/private" not in html


def test_search_takes_names_and_ids_as_people_paste_them(operator, game, ann, bo, cy):
    Game(cy)
    link = f"https://dice.example/games/{game.id}?x=1"
    for term in (" ANN ", "bo", game.id, game.id.upper(), game.id[:8], link, ann.id):
        assert listed(operator, GAMES, q=term) == [game.id], term
    assert listed(operator, GAMES, q="nobody'\"%") == []
    for term in ("AN", " ann ", ann.id):
        assert listed(operator, PLAYERS, q=term) == [ann.id], term
    fill_queues(game)
    for term, found in (("Ann", 2), ("bo", 1), (game.id, 2), ("WORDS", 2), ("cy", 0)):
        assert len(listed(operator, "/admin/players/auditentry/", q=term)) == found, term


def test_filters_narrow_a_list(operator, game, bo, cy):
    waiting = Game(cy, visibility="public", rules={"preset": "perudo"})
    assert listed(operator, GAMES, status__exact="active") == [game.id]
    assert listed(operator, GAMES, preset="perudo") == [waiting.id]
    Account.objects.filter(id=bo.id).update(is_active=False)
    assert listed(operator, PLAYERS, standing="suspended") == [bo.id]
    assert operator.get(GAMES, {"preset": "nonsense"}).url.endswith("?e=1")


def test_a_queue_opens_on_what_needs_an_operator(operator, game):
    fill_queues(game)
    reports, deliveries = "/admin/games/report/", "/admin/players/delivery/"
    assert "Hide message" in page(operator, reports)
    assert "Retry delivery" in page(operator, deliveries)
    models.Report.objects.update(handled_at=timezone.now())
    Delivery.objects.update(status="delivered")
    assert listed(operator, reports) == listed(operator, deliveries) == []
    assert listed(operator, reports, state="handled")
    assert listed(operator, deliveries, state="delivered")


def test_a_long_list_says_that_its_count_is_capped(operator, ann, bo, cy, monkeypatch):
    monkeypatch.setattr(CappedPaginator, "cap", 2)
    assert "The first 2." in page(operator, PLAYERS)


@pytest.mark.parametrize("query", ["p=0", "p=x", "o=99", "o=x.-1", "rated__exact=x", "all="])
def test_a_mangled_list_address_is_no_server_error(operator, game, query):
    assert operator.get(f"{GAMES}?{query}").status_code < 500


def warnings(client):
    return [f"{a.trouble} {a.remedy}" for a in client.get("/admin/").context["warnings"]]


def test_a_stopped_worker_is_a_warning_that_says_what_to_do(operator, clock, monkeypatch):
    monkeypatch.setattr(redis_link, "state", lambda: "ok")
    deadlines.sweep()
    assert warnings(operator) == []
    clock.ahead += timedelta(seconds=20)
    assert "Start <code>liarsdice beat</code>" in page(operator, "/admin/")
    monkeypatch.setattr(redis_link, "state", lambda: "unused")
    [warning] = warnings(operator)
    assert "Restart `liarsdice serve`" in warning


@pytest.mark.postgres
def test_ticks_that_nobody_takes_blame_the_worker_alone(operator, full, settings):
    settings.REDIS_URL = full.redis_url
    full.beat()
    wait_until(lambda: "Start `liarsdice worker`." in str(warnings(operator)), timeout=60)


def test_each_other_trouble_has_its_warning(operator, game, ann, monkeypatch):
    deadlines.sweep()
    fill_queues(game)
    past = timezone.now() - timedelta(minutes=5)
    models.Game.objects.update(deadline=past, wake_at=timezone.now() + deadlines.LEASE)
    models.Outage.objects.create(cause="maintenance", started_at=past)
    Delivery.objects.create(player_id=ann.id, channel="email", kind="your_turn", due_at=past)
    monkeypatch.setattr(redis_link, "state", lambda: "down")
    assert [warning.split(". ")[0] for warning in warnings(operator)] == [
        "Redis is not answering",
        "1 turn is overdue",
        "All clocks have been paused for 5\xa0minutes",
        "1 delivery is over a minute late",
        "1 delivery failed in the last day",
    ]
    assert listed(operator, GAMES, clock="overdue") == [game.id]


def test_staff_without_a_role_see_no_figures(client, game):
    client.force_login(Account.objects.create_user("newcomer", is_staff=True))
    assert "Active games" not in page(client, "/admin/")
    assert client.get(f"{GAMES}{game.id}/change/").status_code == 403
