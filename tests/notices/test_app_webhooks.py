"""One webhook for all of a service app's players, and each game's log through it."""

import pytest
from jsonschema import Draft202012Validator

from games.services import moderation
from liarsdice_server.problems import Problem
from notices.models import Delivery
from players import models
from tests.notices.test_webhook_delivery import deliver, receiver  # noqa: F401
from tests.support.clients import Game, ok, refused
from tests.support.receivers import Receiver
from tests.support.service_apps import ServiceApp

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.sqlite]


@pytest.fixture
def app(ann):
    return ServiceApp.approved(ann)


@pytest.fixture
def room(app, receiver):  # noqa: F811
    return lambda *events, answers=(): receiver(*answers).subscribe(app, *events, under="/app")


def news(heard: Receiver, kind):
    return [message["data"] for message in heard.messages if message["type"] == kind]


def log(heard, game):
    return [data["event"] for data in news(heard, "game_event") if data["game_id"] == game.id]


def test_one_webhook_hears_for_each_player_by_its_own_id(app, ann, bo, room):
    heard, one, two = room(), app.member("@one:example.org"), app.member("two")
    ok(app.post(f"{heard.path}/test"), 202)
    game = Game(one, two, bo)
    ok(game.resign(bo))
    ok(game.resign(two))
    tournament = ok(bo.post("/tournaments", {"name": "Cup"}), 201)["id"]
    ok(bo.post(f"/tournaments/{tournament}/invitations", {"usernames": [two.username]}))
    deliver()
    places = {data["external_id"]: data["place"] for data in news(heard, "game_over")}
    assert places == {"@one:example.org": 1, "two": 2}
    assert [data["external_id"] for data in news(heard, "tournament_invitation")] == ["two"]
    assert log(heard, game) == game.events()
    assert news(heard, "game_event")[-1]["members"] == [
        {"player_id": one.id, "seat": 0, "external_id": "@one:example.org"},
        {"player_id": two.id, "seat": 1, "external_id": "two"},
    ]
    listed = heard.deliveries("data")
    assert all(m["data"] in listed for m in heard.messages)
    document = ok(ann.get("/openapi.json"))
    for message in heard.messages:
        body = document["webhooks"][message["type"]]["post"]["requestBody"]
        schema = body["content"]["application/json"]["schema"]
        Draft202012Validator(schema | {"components": document["components"]}).validate(message)


def test_an_apps_webhook_and_its_owners_keep_apart(app, ann, bo, room, receiver):  # noqa: F811
    heard, own = room(), receiver().subscribe(ann)
    other = ServiceApp.approved(ann)
    Game(ann, other.member("a"))
    Game(app.member("a"), bo)
    deliver()
    assert len({m["data"]["game_id"] for m in heard.messages}) == 1
    assert {m["data"]["player_id"] for m in own.messages} == {ann.id}
    assert len(ann.everything("/me/webhooks")) == len(app.everything("/app/webhooks")) == 1
    refused(ann.delete(heard.path.replace("/app", "/me")), 404, "not_found")
    refused(other.get(f"{heard.path}/deliveries"), 404, "not_found")
    asked = {"url": own.url, "events": ["game_event"]}
    refused(ann.post("/me/webhooks", asked), 400, "invalid_request")


def test_the_log_starts_at_its_beginning_and_is_not_told_twice(app, bo, cy, room):
    heard, member = room("game_event"), app.member("a")
    game = Game(bo, member, max_seats=3)
    ok(member.post(f"{game.path}/leave"))
    ok(game.join(cy))
    deliver()
    assert log(heard, game) == game.events()[:-1]
    ok(game.join(member))
    ok(game.bid(1, 2))
    deliver()
    assert log(heard, game) == game.events()


def test_a_table_that_a_member_only_manages_is_told_too(app, bo, cy, room):
    heard = room("game_event")
    game = Game(app.member("a"), bo, cy, sit=False, max_seats=2)
    deliver()
    assert log(heard, game) == game.events()


def test_erasing_one_player_leaves_no_gap_in_the_log(app, bo, room):
    heard = room("game_event")
    game = Game(bo, app.member("a"))
    ok(app.delete("/app/players/a"), 204)
    deliver()
    assert log(heard, game) == game.events()
    assert news(heard, "game_event")[0]["members"][0]["external_id"] is None


def test_a_failure_holds_back_the_rest_of_its_game_and_no_other(app, bo, room, clock):
    heard, member = room("game_event", answers=(204, 500, 500)), app.member("a")
    game = Game(member, bo)
    deliver()
    ok(game.bid(1, 2))
    clock.skip(minutes=3)
    deliver()
    other = Game(member, bo)
    deliver()
    assert [event["seq"] for event in log(heard, game)] == [1, 2, 2]
    assert log(heard, other) == other.events()
    clock.skip(minutes=7)
    deliver()
    assert log(heard, game)[3:] == game.events()[1:]


def test_an_event_that_is_given_up_on_is_never_sent_after_later_ones(app, bo, room, clock):
    heard, member = room("game_event", answers=(500,)), app.member("a")
    game = Game(bo, member, clock={"turn_seconds": 3 * 86400})
    deliver()
    ok(app.post(f"{heard.path}/test"), 202)
    deliver()
    heard.answers = [500]
    clock.skip(hours=25)
    deliver()
    assert log(heard, game)[1:] == game.events()
    with pytest.raises(Problem, match="Later messages"):
        moderation.rehearse_retry(Delivery.objects.get(status="failed").id)


def test_nothing_is_sent_for_one_who_is_suspended(app, ann, bo, room):
    heard = room("game_started")
    rude, polite = app.member("rude"), app.member("polite")
    Game(rude, polite)
    models.Player.objects.filter(id=rude.id).update(is_active=False)
    deliver()
    Game(polite, bo)
    models.Player.objects.filter(id=ann.id).update(is_active=False)
    deliver()
    assert [data["external_id"] for data in news(heard, "game_started")] == ["polite"]
