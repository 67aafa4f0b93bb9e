"""No answer depends on a hidden die or on the seed."""

import logging
import time

import pytest
from django.db import connection
from django.urls import path
from django.utils import timezone

from dashboard.actions.catalogue import ACTIONS
from dashboard.pages.games import GameAdmin
from games import models, store
from games.api.games import OneGame
from games.notices import wording
from games.selectors import history
from games.services import changes, deadlines
from liarsdice_server import database_size, urls
from notices.kinds import paragraph
from players.models import Player as Account
from tests.support.admin_rows import fill_queues
from tests.support.clients import PREFIX, Game, Player, ok, refused
from tests.support.routes import undone
from tests.support.secrecy import Viewer, compare, overwrite_secrets, questions
from tests.support.service_apps import ServiceApp


@pytest.fixture
def frozen(monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    monkeypatch.setattr(time, "time", now.timestamp)


def into_round_two(*players, visibility):
    game = Game(*players, visibility=visibility)
    ok(game.bid(1, 2))
    ok(game.call())
    assert ok(game.bid(2, 3))["round"]["number"] == 2
    return game


@pytest.fixture
def game(frozen, ann, bo, cy):
    return into_round_two(ann, bo, cy, visibility="public")


@pytest.fixture
def superuser(ann):
    # A second game, whose seed lies between the two that are tried, makes an order show.
    Game(ann)
    return Viewer(staff=Account.objects.create_user("root", is_staff=True, is_superuser=True))


@pytest.mark.parametrize(
    ("who", "visibility", "met"),
    [
        ("mover", "private", {200, 400, 409, 422}),
        ("waiter", "public", {200, 400, 409}),
        ("spectator", "public", {200, 403, 409}),
        ("spectator", "private", {200, 404}),
        ("anonymous", "public", {200, 401}),
    ],
)
@pytest.mark.slow
def test_no_answer_changes_with_the_secrets(frozen, ann, bo, cy, who, visibility, met):
    game = into_round_two(ann, bo, cy, visibility=visibility)
    players = {"mover": game.mover, "waiter": game.waiter, "spectator": Player.registered()}
    # Routes that are not about games treat all signed-in players alike, so only one asks them.
    only = "" if who in ("mover", "anonymous") else "games"
    statuses, leaks = compare(game, Viewer(players.get(who)), only=only)
    assert leaks == []
    assert met <= statuses


def into_a_blind_round(*players):
    """The opener has just dropped to one die and has bid, so the player to move is blind."""
    rules = {"preset": "dudo", "dice": 2, "passing": "off", "reroll": "show", "exact": "off"}
    game = Game(*players, rules=rules | {"exact_callers": "next"})
    models.Round.objects.filter(game=game.id).update(hands=[[2, 3]] * len(players))
    ok(game.bid(6, 6))
    ok(game.call())
    assert ok(game.bid(1, 3))["round"]["blind"]
    return game


def test_no_answer_or_notice_to_a_blind_player_changes_with_their_own_hand(frozen, ann, bo, cy):
    game = into_a_blind_round(ann, bo, cy)
    blind = Viewer(game.mover, blind=True)
    you = game.view(blind.player)["you"]
    assert (you["blind"], you["dice"], you["legal"]["show"]) == (True, [], False)
    for only in ("games", "/me/export", "/me/stream"):
        statuses, leaks = compare(game, blind, only=only)
        assert (200 in statuses, leaks) == (True, [])
    told = set()
    for face, digit in ((1, "0"), (6, "f")):
        with undone():
            overwrite_secrets(game, blind, face=face, digit=digit)
            reader = Account.objects.get(id=blind.player.id)
            line = paragraph(wording.turn_at_a_glance(store.load(game.id), reader))
            stand_in = changes.change(game.id, deadlines.miss_turn).events[1].data
            told.add((line, stand_in.get("quantity")))
    assert len(told) == 1


def test_a_passers_hand_stays_hidden(frozen, ann, bo, cy):
    game = Game(ann, bo, cy, rules={"passing": "paso"})
    ok(game.bid(1, 2))
    ok(game.move({"type": "pass"}))
    assert compare(game, Viewer(game.mover), only=game.path)[1] == []


def test_dice_that_are_rolled_again_stay_hidden(frozen, ann, bo):
    game = Game(ann, bo, rules="boxed")
    bidder, other = game.mover, Viewer(game.waiter)
    bid = {"type": "bid", "quantity": 1, "face": 2, "show": game.view(bidder)["you"]["dice"][:1]}
    hands, seen = [], []
    for digit in "0f":
        with undone():
            models.Game.objects.update(seed=digit * 64)
            hands.append(ok(game.move(bid, bidder))["you"]["dice"])
            paths = [game.path, f"{game.path}/events", f"{game.path}/rounds", "/me/export"]
            seen.append([other.ask("GET", PREFIX + path, "") for path in paths])
    assert hands[0] != hands[1]
    assert seen[0] == seen[1]


@pytest.mark.slow
def test_a_manager_learns_no_more_than_a_spectator(frozen, ann, bo, cy):
    game = Game(cy, ann, bo, sit=False, max_seats=2)
    game.players.remove(cy)
    ok(game.bid(1, 2))
    statuses, leaks = compare(game, Viewer(cy), only="games")
    assert 200 in statuses
    assert leaks == []


@pytest.mark.parametrize("acting_as", ["its player", "another of its players", "itself"])
@pytest.mark.slow
def test_an_app_sees_no_hand_but_that_of_the_player_it_acts_as(frozen, ann, acting_as):
    app = ServiceApp.approved(ann)
    hook = ok(app.post("/app/webhooks", {"url": "https://bot.example/in"}), 201)
    seated, other = app.member("@ann:example.org"), app.member("other")
    game = into_round_two(seated, ann, app.member("rival"), visibility="public")
    game.webhook_id = hook["id"]
    asker = {"its player": seated, "another of its players": other, "itself": app}[acting_as]
    only = "games" if acting_as == "another of its players" else PREFIX
    statuses, leaks = compare(game, Viewer(asker), only=only)
    assert 200 in statuses
    assert leaks == []


def test_nothing_that_an_apps_webhook_is_sent_changes_with_the_secrets(frozen, ann, bo):
    app = ServiceApp.approved(ann)
    hook = ok(app.post("/app/webhooks", {"url": "https://bot.example/in"}), 201)
    game = into_round_two(app.member("a"), bo, app.member("b"), visibility="private")
    worlds = []
    for face, digit in ((1, "0"), (6, "f")):
        with undone():
            overwrite_secrets(game, Viewer(), face=face, digit=digit)
            for quantity in (3, 4, 5):
                ok(game.bid(quantity, 3))
            sent = app.everything(f"/app/webhooks/{hook['id']}/deliveries")
            worlds.append(sorted(repr((row["type"], row["data"])) for row in sent))
    assert worlds[0] == worlds[1]
    assert {row["type"] for row in sent} == {"game_event", "game_started", "your_turn"}
    ended = models.Round.objects.get(game=game.id, number=1).hands
    assert set(map(tuple, hands_in(sent))) == set(map(tuple, ended))


@pytest.mark.slow
def test_no_admin_page_changes_with_the_secrets(game, superuser, monkeypatch):
    # Even a write that is undone makes Postgres's files grow.
    monkeypatch.setitem(database_size.QUERIES, connection.vendor, "SELECT 8192")
    # Thousands of refused guesses would each log a traceback.
    monkeypatch.setattr(logging.root.manager, "disable", logging.ERROR)
    fill_queues(game)
    assert superuser.ask("GET", f"/admin/games/game/{game.id}/change/", "")[0] == 200
    assert compare(game, superuser)[1] == []


def test_the_comparison_opens_every_action_on_a_real_row(game, superuser):
    fill_queues(game)
    paths = [path for _, path, _ in questions(game, superuser) if "/act/" in path]
    for action in ACTIONS:
        own = (path for path in paths if f"/{action.name}/" in path)
        assert any(superuser.ask("GET", path, "")[0] != 404 for path in own), action.name


def test_the_comparison_finds_a_leak_in_a_body(game, monkeypatch):
    honest = history.round_record
    monkeypatch.setattr(
        history, "round_record", lambda row, rules: honest(row, rules) | {"hands": row.hands}
    )
    assert compare(game, Viewer(), only=game.path)[1] == [
        f"GET {PREFIX}{game.path}/rounds",
    ]


def test_the_comparison_finds_a_leak_in_a_header(game, monkeypatch):
    def finalize_response(self, request, response, **kwargs):
        response["ETag"] = models.Game.objects.get(id=game.id).seed[0]
        return response

    monkeypatch.setattr(OneGame, "finalize_response", finalize_response)
    assert f"GET {PREFIX}{game.path}" in compare(game, Viewer(), only=game.path)[1]


def search_seeds(self, request, rows, term):
    return rows.filter(seed__contains=term), False


@pytest.mark.parametrize(
    ("name", "fault", "query"),
    [
        ("lookup_allowed", lambda self, lookup, value, request: True, "?seed__startswith=0"),
        ("get_search_results", search_seeds, "?q=00000000000"),
        ("ordering", ("seed",), "?o=seed"),
    ],
)
def test_the_comparison_finds_a_leak_in_the_admin(game, superuser, monkeypatch, name, fault, query):
    monkeypatch.setattr(GameAdmin, name, fault)
    page = f"/admin/games/game/{query}"
    assert compare(game, superuser, only=page)[1] == [f"GET {page}"]


@pytest.mark.parametrize(
    "secret",
    [
        lambda game: [seat.standing_order is None for seat in game.seats.all()],
        lambda game: game.revision,
        lambda game: game.invite_code,
        lambda game: game.seats.all()[0].player.email,
    ],
)
def test_the_comparison_finds_a_secret_on_an_admin_page(game, superuser, monkeypatch, secret):
    monkeypatch.setattr(GameAdmin, "page_context", leaking(GameAdmin.page_context, secret))
    page = f"/admin/games/game/{game.id}/change/"
    assert compare(game, superuser, only=page)[1] == [f"GET {page}"]


def leaking(honest, secret):
    return lambda self, request, game: honest(self, request, game) | {"house_rules": [secret(game)]}


def test_a_new_route_cannot_escape_the_comparison(game, settings):
    class Urls:
        urlpatterns = [*urls.urlpatterns, path("peek/<int:novelty>", OneGame.as_view())]

    settings.ROOT_URLCONF = Urls
    with pytest.raises(AssertionError, match="novelty"):
        compare(game, Viewer())


def hands_in(value):
    """Every list of numbers, wherever it is and whatever it is called."""
    if isinstance(value, list) and value and all(type(item) is int for item in value):
        return [value]
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return [hand for item in inner for hand in hands_in(item)]


def test_the_first_state_and_its_history_hold_only_your_own_hand(ann, bo):
    game = Game(ann, max_seats=2)
    first = game.join(bo)
    row = models.Round.objects.get(game=game.id)
    assert hands_in(ok(first)) == [row.hands[1]]
    assert hands_in(game.view(ann)) == [row.hands[0]]
    ok(game.bid(1, 2))
    for route in (f"{game.path}/rounds", f"{game.path}/events", "/me/games"):
        answer = bo.get(route)
        assert ok(answer)["results"]
        assert hands_in(answer.json()) == []
        assert row.game.seed.encode() not in answer.content + first.content
    refused(bo.get(f"{game.path}/export"), 409, "game_not_over")


@pytest.mark.parametrize("route", ["rounds", "events"])
def test_history_holds_the_hands_of_ended_rounds_only(game, ann, route):
    ended = models.Round.objects.get(game=game.id, number=1).hands
    shown = hands_in(ok(ann.get(f"{game.path}/{route}")))
    assert set(map(tuple, shown)) == set(map(tuple, ended))


def test_viewers_differ_only_in_you_and_the_invite_code(game, anyone):
    views = [game.view(viewer) for viewer in (*game.players, Player.registered(), anyone)]
    assert [view["you"] and view["you"]["seat"] for view in views] == [0, 1, 2, None, None]
    assert [view.get("invite_code") for view in views] == [game.code] * 3 + [None] * 2
    shared = [view | {"you": None, "invite_code": None} for view in views]
    assert shared == [shared[0]] * 5


def test_an_etag_is_the_viewers_own_and_lasts_until_the_game_changes(game, ann, bo):
    tag = ann.get(game.path).headers["ETag"]
    for held in (tag, f"W/{tag}", f'"other", {tag}'):
        same = ann.get(game.path, headers={"If-None-Match": held})
        assert (same.status_code, same.content, same.headers["ETag"]) == (304, b"", tag)
        assert same.headers["Vary"] == "Authorization, Accept-Language, origin"
        assert "private" in same.headers["Cache-Control"]
    ok(bo.get(game.path, headers={"If-None-Match": tag}))
    ok(game.bid(3, 3))
    ok(ann.get(game.path, headers={"If-None-Match": tag}))


def test_an_etag_does_not_open_a_private_game(ann, bo, cy):
    refused(cy.get(Game(ann, bo).path, headers={"If-None-Match": "*"}), 404, "not_found")


def test_no_shared_cache_may_keep_a_hand(game, ann):
    for answer in (ann.get(game.path), game.join(ann), game.bid(3, 3)):
        assert ok(answer)["you"]["dice"]
        assert answer.headers["Vary"] == "Authorization, Accept-Language, origin"
        assert answer.headers["Cache-Control"] in ("private, no-cache", "no-store")
