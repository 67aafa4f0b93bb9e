"""What the admin shows, finds and warns of."""

import re
from datetime import timedelta
from html import unescape
from uuid import UUID

import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from dashboard.pages.read_only import CappedPaginator
from dashboard.times import relative
from games import models
from games.services import deadlines, moderation, refereeing, vacations
from liarsdice_server.db import redis_link
from liarsdice_server.db.redis_link import Reading
from notices.models import Delivery
from players.models import Player as Account
from players.models import Rating
from players.services import roles
from tests.support.admin_rows import failed_delivery, fill_queues
from tests.support.clients import Game, Player, ok
from tournaments.models import Tournament

GAMES, PLAYERS = "/admin/games/game/", "/admin/players/player/"
DELIVERIES = "/admin/players/delivery/"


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
    yield from ("/admin/", "/admin/site/")
    for model in admin.site._registry:
        path = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        own = {models.Game: game.id, Account: game.players[0].id}
        # A season's event has no entrant, so its page runs fewer queries.
        own[Tournament] = Tournament.objects.filter(season_id=None).order_by("pk").last().pk
        yield path
        yield f"{path}{own.get(model) or model.objects.order_by('pk').last().pk}/change/"


@pytest.mark.slow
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
    assert sum("&lt;script&gt;hi" in each for each in pages) == 21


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
    for term in (" ANN ", "nN", "bo", game.id, game.id.upper(), game.id[:8], link, ann.id):
        assert listed(operator, GAMES, q=term) == [game.id], term
    assert listed(operator, GAMES, q="nobody'\"%") == []
    for term in ("AN", " ann ", ann.id):
        assert listed(operator, PLAYERS, q=term) == [ann.id], term
    fill_queues(game)
    for term, found in (
        ("Ann", 3),
        ("bo", 2),
        (game.id, 2),
        (game.id[:8], 2),
        ("nn", 3),
        ("WORDS", 3),
        ("cy", 0),
    ):
        assert len(listed(operator, "/admin/players/auditentry/", q=term)) == found, term


def words(client, path, **query):
    return " ".join(unescape(strip_tags(page(client, path, **query))).split())


@pytest.fixture
def why(operator):
    return {"actor": Account.objects.named("operator"), "reason": "Asked to"}


def test_deliveries_are_found_in_any_state_but_not_by_a_secret(operator, ann, bo):
    row = str(failed_delivery(ann, status="delivered").id)
    failed_delivery(bo, channel="email", webhook=None, kind="game_over")
    for term in ("nN", ann.id, row, "HOOKS.ex", "Your turn"):
        assert listed(operator, DELIVERIES, q=term) == [row], term
    for query in ({"q": "private"}, {"q": "example/p"}, {"q": "ann", "state": "failed"}):
        assert listed(operator, DELIVERIES, **query) == [], query


def test_a_webhook_is_failing_until_something_gets_through(operator, ann):
    later = timezone.now() + timedelta(hours=2)
    row = failed_delivery(ann, status="pending", due_at=later, attempts=21)
    profile = f"{PLAYERS}{ann.id}/change/"
    assert "hooks.example failing HTTP 500, on attempt 21" in words(operator, profile)
    assert all("Retry now" in words(operator, path) for path in (profile, DELIVERIES))
    assert "1 delivery is failing" in words(operator, "/admin/")
    row.webhook.last_delivered_at = timezone.now()
    row.webhook.save()
    assert "hooks.example working" in words(operator, profile)


def test_a_paused_game_says_why_and_until_when(operator, game, clock, why):
    mover = models.Seat.objects.get(number=models.Game.objects.get().turn_seat).player
    table = f"{GAMES}{game.id}/change/"
    vacations.go_away(player=mover, until=timezone.now() + timedelta(hours=47))
    assert f"For {mover.username}'s vacation, which ends in 47 h" in words(operator, table)
    assert "vacation ends in 47 h" in words(operator, GAMES)
    assert "vacation, until 20" in words(operator, f"/admin/act/cancel_game/{game.id}/")
    refereeing.pause_clocks(**why)
    vacations.come_back(player=mover)
    moderation.suspend(player_id=mover.id, **why)
    shown = words(operator, table)
    assert "For maintenance, until the clocks are resumed" in shown
    assert "Cannot move until reinstated" in shown and "'s vacation" not in shown
    assert "maintenance mover suspended" in words(operator, GAMES)


def test_a_game_says_what_operators_did_and_why_it_is_unrated(operator, ann, bo, cy, why):
    game = Game(ann, bo, cy, rated=True)
    refereeing.extend_deadline(game_id=game.id, turn=1, by=timedelta(hours=26), **why)
    refereeing.remove_player(game_id=game.id, player_id=UUID(cy.id), **why)
    refereeing.cancel_game(game_id=game.id, **why)
    shown = words(operator, f"{GAMES}{game.id}/change/")
    for part in (
        "cy was removed by an operator",
        "An operator cancelled it",
        "Why it is unratedIt was cancelled",
        "Extended the deadlineTurn 1, by 1 d 2 h",
    ):
        assert part in shown


def test_players_are_shown_with_their_role_and_whether_established(operator, ann):
    roles.assign(actor=None, reason="test", player_id=ann.id, role=roles.MODERATOR)
    Rating.objects.create(player_id=ann.id, mu=25, sigma=3, points=1200, games=12, established=True)
    for path in (PLAYERS, f"{PLAYERS}{ann.id}/change/"):
        assert "person moderator" in words(operator, path).lower()
        assert re.search("(1200|games,) established", words(operator, path))


@pytest.mark.parametrize(
    ("hours", "text"),
    [(47, "in 47 h"), (24, "in 24 h"), (71, "in 3 d"), (1.5, "in 90 min"), (-2.9, "3 h ago")],
)
def test_a_time_is_rounded_to_the_nearest(hours, text):
    assert relative(timezone.now() + timedelta(hours=hours)) == text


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
    assert "Retry now" in page(operator, deliveries)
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
    monkeypatch.setattr(redis_link, "reading", lambda: Reading("ok"))
    deadlines.sweep()
    assert warnings(operator) == []
    clock.ahead += timedelta(seconds=20)
    assert "Start <code>liarsdice beat</code>" in page(operator, "/admin/")
    assert "but deadlines, bots, notices" in warnings(operator)[0]
    monkeypatch.setattr(redis_link, "reading", lambda: Reading("unused"))
    [warning] = warnings(operator)
    assert "Restart `liarsdice serve`" in warning


def test_a_right_that_redis_withholds_is_named(operator, monkeypatch):
    deadlines.sweep()
    monkeypatch.setattr(redis_link, "reading", lambda: Reading("limited", "Grant it the channel."))
    assert warnings(operator) == ["Redis refuses part of the server's work. Grant it the channel."]


def test_each_other_trouble_has_its_warning(operator, game, ann, monkeypatch):
    deadlines.sweep()
    fill_queues(game)
    past = timezone.now() - timedelta(minutes=5)
    models.Game.objects.update(deadline=past, wake_at=timezone.now() + deadlines.LEASE)
    models.Outage.objects.create(cause="maintenance", started_at=past)
    Delivery.objects.create(player_id=ann.id, channel="email", kind="your_turn", due_at=past)
    monkeypatch.setattr(redis_link, "reading", lambda: Reading("down", "Redis is not answering."))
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


def test_a_table_made_for_others_names_its_manager_and_may_be_empty(operator, ann):
    made = ok(ann.post("/games", {"sit": False}), 201)
    assert "Managed by ann" in words(operator, f"{GAMES}{made['id']}/change/")
    assert listed(operator, GAMES) == [made["id"]]


def bid(game, quantity, face, **fields):
    return ok(game.move({"type": "bid", "quantity": quantity, "face": face, **fields}))


def hold(game, *hands):
    models.Round.objects.filter(game=game.id, ended_at=None).update(hands=hands)


def told(operator, game):
    return words(operator, f"{GAMES}{game.id}/change/")


def dice_in_live_round(operator, game):
    live = page(operator, f"{GAMES}{game.id}/change/").split('id="round-')[1]
    return [int(face) for face in re.findall(r'<svg class="ld-die.*?aria-label="(\d)"', live)]


def test_a_bar_game_shows_lives_and_why_the_count_and_the_loss_are_what_they_are(
    operator, ann, bo, cy
):
    game = Game(ann, bo, cy, rules={"preset": "dahua", "lives": 2})
    hold(game, [1, 2, 3, 4, 5], [4, 4, 4, 4, 4], [1, 1, 4, 6, 6])
    turn = bid(game, 8, 4, pure=True)["turn"]["number"]
    ok(game.move({"type": "call", "turn": turn}, game.waiter))
    said = told(operator, game)
    for part in (
        "pure 8 ×",
        "called out of turn found 7 ×",
        "ones did not count",
        "twice as much",
        "all different: counts as none",
        "all match: counts as six",
        "-2 lives",
        "0 of 2",
        "Lost their last life",
    ):
        assert part in said
    assert listed(operator, GAMES, preset="dahua") == [game.id]


def test_a_pass_is_told_in_its_place_with_the_direction_and_its_verdict(operator, ann, bo, cy):
    game = Game(ann, bo, cy, rules={"preset": "dudo"})
    hold(game, *[[2, 2, 3, 4, 6]] * 3)
    bid(game, 2, 3, direction="down")
    ok(game.move({"type": "pass"}))
    assert dice_in_live_round(operator, game) == [3]
    ok(game.call())
    story = r"sent the turn down 2 × \w+ passed \w+ doubted the pass it was a bluff"
    assert re.search(story, told(operator, game))
    first = models.Round.objects.get(game=game.id, number=1)
    assert re.search(story, words(operator, f"/admin/games/round/{first.pk}/change/"))


def test_a_blind_round_is_named_and_shows_no_hand(operator, ann, bo, cy):
    game = Game(ann, bo, cy, rules={"preset": "dudo", "dice": 2})
    hold(game, [2, 3], [2, 3], [2, 3])
    bid(game, 6, 6)
    ok(game.call())
    assert "Round 2 active obligar" in told(operator, game)
    assert dice_in_live_round(operator, game) == []


def test_shown_dice_are_drawn_and_those_rolled_again_are_not(operator, ann, bo):
    game = Game(ann, bo, rules={"preset": "boxed"})
    hold(game, *[[1, 2, 3, 5, 6]] * 2)
    bid(game, 2, 4, show=[5, 1])
    assert dice_in_live_round(operator, game) == [4, 1, 5]
