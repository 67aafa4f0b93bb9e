"""Nothing waits for a suspended player, or for the players of an app that has been stopped."""

import pytest

from games.services import matchmaking, moderation
from games.services.stopped_players import clear_tables
from players.models import Player as Account
from players.services import service_apps
from tests.support.clients import Game, ok
from tests.support.service_apps import ServiceApp
from tests.support.tournaments import Event, crowd
from tournaments.services.stopped_players import clear_tournaments


@pytest.fixture
def app(db):
    return ServiceApp.approved(*crowd(1))


def withdraw(app):
    service_apps.withdraw_approval(actor=None, reason="Spam", app_id=app.id)


def suspend(player):
    operator = Account.objects.create_superuser("the-operator")
    moderation.suspend(actor=operator, reason="Spam", player_id=player.id)


@pytest.fixture(params=["app withdrawn", "app's owner suspended", "suspended"])
def subject(request, app):
    """A player, and what stops them."""
    member = app.member("one")
    return member, {
        "app withdrawn": lambda: withdraw(app),
        "app's owner suspended": lambda: suspend(app.owner),
        "suspended": lambda: suspend(member),
    }[request.param]


def test_what_they_were_to_start_is_called_off_and_what_has_started_goes_on(subject):
    (member, stop), (ann, bo) = subject, crowd(2)
    unstarted, running = Event(member, [ann, bo]), Event(member, [ann, bo]).start()
    others = Event(ann, [ann, bo])
    made = ok(member.post("/games", {"sit": False, "visibility": "public"}), 201)
    ok(ann.post(f"/games/{made['id']}/join"))
    stop()
    clear_tournaments()
    clear_tables()
    assert unstarted.view(ann)["cancelled_because"] == "organiser_stopped"
    assert [event.view(ann)["status"] for event in (running, others)] == ["running", "open"]
    assert ok(ann.get(f"/games/{made['id']}"))["status"] == "cancelled"


def test_a_table_that_they_hosted_passes_to_the_next_person(subject):
    (member, stop), (ann, bo) = subject, crowd(2)
    table = Game(member, ann, bo, max_seats=4)
    stop()
    clear_tables()
    assert len(ok(ann.post(f"{table.path}/start"))["seats"]) == 2


def test_they_are_dealt_into_nothing_even_before_any_job_has_run(subject):
    (member, stop), (ann, bo) = subject, crowd(2)
    event = Event(ann, [ann, bo, member])
    ok(member.post("/matchmaking", {}), 201)
    stop()
    ticket = ok(ann.post("/matchmaking", {}), 201)
    matchmaking.match_all()
    assert ok(ann.get(f"/matchmaking/{ticket['id']}"))["status"] == "waiting"
    (table,) = event.start().tables()
    assert set(table.players) == {ann, bo}


def test_a_withdrawn_apps_players_are_put_out_of_a_running_tournament(app):
    member, (ann, bo) = app.member("one"), crowd(2)
    event = Event(ann, [ann, bo, member]).start()
    withdraw(app)
    clear_tournaments()
    assert event.row(member)["withdrawn_because"] == "app_withdrawn"
