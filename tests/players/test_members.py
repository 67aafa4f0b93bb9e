"""The players that a service app makes, and acting as them."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.services import moderation, pruning
from liarsdice_server.config.environment import Rate
from players import models
from tests.liarsdice_server.test_input import everything_stored, operations
from tests.support.clients import PASSWORD, Game, Player, ok, refused
from tests.support.races import at_once
from tests.support.service_apps import Member, ServiceApp


@pytest.fixture
def app(ann):
    return ServiceApp.approved(ann)


def test_a_player_is_made_once_and_shown_as_the_apps(app, anyone):
    made = ok(app.put("/app/players/U012AB", {"username": "Dee"}), 201)
    assert (made["external_id"], made["player"]["username"]) == ("U012AB", "Dee")
    assert ok(app.put("/app/players/U012AB", {"username": "Other"})) == made
    assert ok(app.get("/app/players/U012AB")) == made
    assert app.everything("/app/players") == [made]
    profile = anyone.get(f"/players/{made['player']['id']}")
    assert (ok(profile)["kind"], ok(profile)["app"]) == (
        "member",
        {"id": app.id, "name": "Dice Room"},
    )
    assert "U012AB" not in profile.text
    refused(
        anyone.post("/tokens", {"username": "Dee", "password": PASSWORD}), 401, "not_authenticated"
    )


def test_an_app_sets_and_clears_its_players_language(app):
    assert ok(app.put("/app/players/7", {"language": "zh_CN"}), 201)["language"] == "zh-Hans"
    assert ok(app.put("/app/players/7", {}))["language"] == "zh-Hans"
    assert app.get("/me", headers={"Act-As": "7"})["Content-Language"] == "zh-Hans"
    assert ok(app.put("/app/players/7", {"language": None}))["language"] is None


def test_ids_are_taken_as_chat_systems_have_them(app):
    ids = [
        *("@ann:example.org", "U012AB", "u012ab", "80351110224678912", "007", "7", "Ann Lee"),
        *("zoë", "zoe\u0308", "安🎲", "room/7//ann", "a+b=c&d?e#f", "100%", "<b>'\"", "x" * 255),
    ]
    members = [app.member(each) for each in ids]
    for member in members:
        as_sent = member.external_id.encode().decode("latin-1")
        assert ok(member.get("/me"))["id"] == member.id
        assert ok(app.get("/me", headers={"Act-As": as_sent}))["id"] == member.id
    assert ok(app.get("/me", headers={"Act-As": "zoë"}))["id"] == members[ids.index("zoë")].id
    assert sorted(row["external_id"] for row in app.everything("/app/players")) == sorted(ids)


def test_an_id_that_could_be_misread_is_refused(app):
    for unfit in ("x" * 256, " ann", "ann ", "a\tb", "%61nn", "\ufffd"):
        problem = refused(app.put(app.path_of(unfit)), 400, "invalid_request")
        assert list(problem["errors"]) == ["external_id"], unfit
    for unfit in ("x" * 256, "%00", "%ff", "%2561nn"):
        problem = refused(app.get("/me", headers={"Act-As": unfit}), 400, "invalid_request")
        assert list(problem["errors"]) == ["Act-As"], unfit


@pytest.mark.parametrize(
    ("wanted", "given"),
    [
        (" Dee  Lee 🎲", "Dee_Lee"),
        ("@dee:example.org", "dee_example.org"),
        ("y" * 60, "y" * 32),
        ("ANN", "ANN-"),
        ("J", "J-"),
        *((unfit, "member-") for unfit in ("", "🎲", "Admin", "the moderator")),
    ],
)
def test_a_wanted_name_is_adapted_and_never_refused(app, wanted, given):
    assert app.member("a", username=wanted).username.rstrip("0123456789") == given


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_requests_that_race_make_one_player(app):
    def put():
        return Player(token=app.token).put("/app/players/a", {"username": "Dee"})

    answers = at_once(put, put, put, put)
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 201]
    assert {answer.json()["player"]["username"] for answer in answers} == {"Dee"}


def test_an_app_acts_only_as_players_that_it_made(app, ann):
    other = ServiceApp.approved(ann, name="Other Room")
    theirs, own = other.member("a"), app.member("same")
    for name in ("a", theirs.id, theirs.username, ann.id, "ann", own.id):
        refused(Member(app, name).get("/me"), 403, "unknown_external_id")
        refused(app.get(app.path_of(name)), 404, "not_found")
        refused(app.delete(app.path_of(name)), 404, "not_found")
    assert other.member("same").id != own.id
    assert len(app.everything("/app/players")) == 1


def test_act_as_needs_an_apps_token_and_no_browser_may_send_it(app, ann, anyone):
    app.member("a")
    acting = {"Act-As": "a"}
    assert "Act-As" in refused(ann.get("/me", headers=acting), 400, "invalid_request")["errors"]
    refused(anyone.get("/games", headers=acting), 401, "not_authenticated")
    assert (
        app.get("/me", headers=acting)["Vary"] == "Authorization, Act-As, Accept-Language, origin"
    )
    asked = {"Origin": "https://a.example", "Access-Control-Request-Method": "GET"}
    preflight = anyone.request("OPTIONS", "/me", headers=asked)
    assert "act-as" not in preflight["Access-Control-Allow-Headers"].lower()


def test_act_as_opens_every_route_of_play_and_no_other(app, ann, bo):
    member = app.member("@ann:example.org")
    game, met = Game(member, bo), set()
    for method, path, operation in operations(game):
        if operation.public:
            continue
        met.add(operation.scope)
        acting = member.request(method, path, {"no_such_field": 1} if operation.body else None)
        if operation.scope in ("read", "play"):
            assert acting.status_code != 401, path
            assert b"insufficient_scope" not in acting.content, path
            bare = refused(app.request(method, path), 400, "invalid_request")
            assert list(bare["errors"]) == ["Act-As"], path
        else:
            refused(acting, 403, "insufficient_scope")
            outsider = ann if operation.scope == "app" else app
            refused(outsider.request(method, path), 403, "insufficient_scope")
    assert met == {"read", "play", "account", "webhooks", "app"}


def test_an_idempotency_key_is_each_players_own(app):
    one, two = app.member("1"), app.member("2")
    made = [ok(each.post("/games", {}, key="k"), 201)["id"] for each in (one, two, one)]
    assert made[0] == made[2] != made[1]


def test_a_stream_ticket_is_for_its_one_player(app, bo, anyone):
    seated, other = app.member("1"), app.member("2")
    game = Game(seated, bo)
    own, others = (ok(m.post("/me/stream-tickets"), 201)["ticket"] for m in (seated, other))
    assert b"game_started" in anyone.get(f"{game.path}/stream?ticket={own}").content
    posing = anyone.get(f"{game.path}/stream?ticket={others}", headers={"Act-As": "1"})
    refused(posing, 404, "not_found")


def test_a_game_with_a_member_is_unrated(app, bo):
    view = Game(bo, app.member("a"), rated=True).finish()
    assert (view["rated"], view["unrated_because"]) == (False, "app")
    assert view["seats"][1]["player"]["app"]["name"] == "Dice Room"
    assert not models.Rating.objects.exists()


def test_a_suspended_player_stays_so_and_the_others_play_on(app):
    rude, polite = app.member("rude"), app.member("polite")
    root = models.Player.objects.create_superuser("root")
    moderation.suspend(actor=root, reason="Rude", player_id=rude.id)
    refused(rude.get("/me"), 403, "suspended")
    refused(app.delete("/app/players/rude"), 403, "suspended")
    assert ok(app.put("/app/players/rude"))["suspended"]
    ok(polite.get("/me"))


def test_a_player_can_be_exported_and_erased(app, bo):
    ok(app.post("/app/webhooks", {"url": "https://bot.example/in"}), 201)
    member = app.member("U012AB", username="Deirdre")
    game = Game(bo, member)
    data = ok(app.get("/app/player-data/U012AB"))
    assert (data["account"]["username"], data["games"][0]["id"]) == ("Deirdre", game.id)
    ok(app.delete("/app/players/U012AB"), 204)
    view = game.view()
    assert (view["winner"], view["seats"][1]["player"]["kind"]) == (0, "deleted")
    assert "app" not in view["seats"][1]["player"]
    stored = str(everything_stored()) + str(list(models.Player.objects.values()))
    assert "U012AB" not in stored
    assert "Deirdre" not in stored
    refused(member.get("/me"), 403, "unknown_external_id")
    assert app.member("U012AB").id != member.id


def test_an_idle_player_is_not_pruned(app, clock):
    member = app.member("a")
    clock.skip(days=400)
    pruning.prune()
    assert ok(app.sign_in().get("/app/players/a"))["player"]["id"] == member.id


def test_a_bid_takes_no_more_queries_for_an_app_and_its_webhook(app, ann, bo, cy):
    def queries_of_a_bid(game):
        mover = game.mover
        with CaptureQueriesContext(connection) as asked:
            ok(game.bid(1, 2, mover))
        # SQLite saves each row by a statement of its own.
        return sum(not (query["sql"] or "").startswith("INSERT INTO") for query in asked)

    usual = queries_of_a_bid(Game(bo, cy))
    ok(app.post("/app/webhooks", {"url": "https://bot.example/in"}), 201)
    assert queries_of_a_bid(Game(app.member("1"), app.member("2"))) == usual
    assert queries_of_a_bid(Game(app.member("3"), ann)) == usual


def test_limits_count_each_player_and_the_app_but_not_the_address(app, limited):
    one, two, three = (app.member(name) for name in "123")
    limited.RATES |= {"address": Rate(1, 3600), "player": Rate(2, 3600), "app": Rate(4, 3600)}
    asked = [each.get("/me").status_code for each in (one, one, one, two, two, three)]
    assert asked == [200, 200, 429, 200, 200, 429]


def test_an_app_has_a_quota_of_players_and_a_rate_of_making_them(app, limited):
    limited.QUOTAS["app_players"], limited.RATES["new_app_player"] = 2, Rate(2, 3600)
    app.member("1")
    app.member("2")
    assert "2 app players" in refused(app.put("/app/players/3"), 409, "quota_reached")["detail"]
    ok(app.put("/app/players/2"))
    ok(app.delete("/app/players/2"), 204)
    refused(app.put("/app/players/3"), 429, "rate_limited")


def test_a_thousand_members_at_one_address_fit_the_default_limits(app, limited):
    assert limited.QUOTAS["app_players"] >= 1000
    assert limited.RATES["new_app_player"].burst >= 1000
    # Each is made, takes a seat and moves.
    assert limited.RATES["app"].burst >= 3 * 1000
    for name in ("address", "registration", "sign_in"):
        limited.RATES[name] = Rate(1, 3600)
    for table in range(2):
        seated = [app.member(f"U{table}{seat}") for seat in range(5)]
        game = Game(*seated[:4], max_seats=5)
        turn = ok(game.join(seated[4]))["turn"]
        ok(game.bid(1, 2, seated[turn["seat"]]))
