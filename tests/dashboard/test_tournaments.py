"""Tournaments in the admin: finding one, its page, acting on it, and the warning."""

import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from dashboard.pages import tournaments
from games.services import deadlines
from tests.dashboard.test_actions import act, buttons, done_by
from tests.dashboard.test_pages import GAMES, listed, page, warnings, words
from tests.support.clients import ok
from tests.support.operators import operator
from tests.support.secrecy import Viewer, compare
from tests.support.tournaments import Event, crowd
from tournaments.models import Tournament

LIST, AUDIT = "/admin/tournaments/tournament/", "/admin/players/auditentry/"


@pytest.fixture
def moderator(db):
    return operator("moderator")


@pytest.fixture
def event(ann):
    return Event(ann, crowd(4), name="Zoë's <b>Cup", table_size=2, rounds=2).start()


def address(event):
    return f"{LIST}{event.id}/change/"


def test_one_is_found_by_name_id_link_organiser_or_entrant(moderator, event, bo):
    other = Event(bo, format="knockout")
    link = f"https://dice.example/#{event.path}?code=x"
    for term in (" zoë's  <B>", event.id, event.id[:8], link, "ANN", event.players[0].username):
        assert listed(moderator, LIST, q=term) == [event.id], term
    assert listed(moderator, LIST, q=event.code) == []
    assert listed(moderator, LIST, status__exact="open") == [other.id]
    assert listed(moderator, LIST, format__exact="swiss") == [event.id]
    assert f'href="{LIST}"' in page(operator("viewer"), "/admin/")


def test_its_page_has_standings_and_rounds_whose_games_link_back(moderator, event, monkeypatch):
    first = event.tables()
    event.play_round()
    second, leader = event.tables(), event.standings()[0]["player"]["username"]
    assert f"1 {leader} 1.000.001" in words(moderator, address(event))
    for query, shown, hidden in (({}, second, first), ({"round": 1}, first, second)):
        html = page(moderator, address(event), **query)
        assert all(f"{GAMES}{table.id}/" in html for table in shown)
        assert not any(table.id in html for table in hidden) and "<b>Cup" not in html
    html = page(moderator, f"{GAMES}{first[0].id}/change/")
    assert f'Round 1 of <a class="ld-link" href="{address(event)}">' in html
    assert "&lt;b&gt;Cup" in html and "<b>Cup" not in html

    monkeypatch.setattr(tournaments, "STANDINGS_SHOWN", 3)
    assert "4 to 4 of 4" in words(moderator, address(event), page=2)
    for mangled in ("x", "-1", "99", "²"):
        assert "Round 2" in words(moderator, address(event), page=mangled, round=mangled)


def test_its_page_runs_no_more_queries_for_a_larger_field(moderator, event, bo):
    def queries(event):
        page(moderator, address(event))
        with CaptureQueriesContext(connection) as ran:
            page(moderator, address(event))
        return len(ran)

    assert queries(Event(bo, crowd(10), table_size=2).start()) == queries(event)


def test_cancelling_stops_its_games_and_is_in_the_audit_log(moderator, event):
    assert act(moderator, "cancel_tournament", event.id) == "The tournament is cancelled."
    assert event.carry_on()["cancelled_because"] == "operator"
    for table in event.tables():
        assert "Its tournament was cancelled" in words(moderator, f"{GAMES}{table.id}/change/")
    shown = words(moderator, address(event))
    assert "An operator called it off." in shown and "Cancelled the tournament" in shown
    assert address(event) in page(moderator, AUDIT, q=event.id[:8])
    assert "Cup" not in shown and not buttons(moderator, Tournament.objects.get())


def test_a_harmless_name_can_be_kept_and_still_be_reset_later(moderator, event):
    act(moderator, "cancel_tournament", event.id, keep_name="on")
    assert "Cup" in event.view()["name"]
    assert set(buttons(moderator, Tournament.objects.get())) == {"reset_tournament_name"}


def test_a_finished_one_is_not_cancelled_and_nor_is_ones_own(moderator, event):
    entrant = operator("superuser", event.players[0].username)
    assert "cancel_tournament" not in buttons(entrant, Tournament.objects.get())
    assert "You play in this tournament" in act(entrant, "cancel_tournament", event.id)
    event.play_out()
    assert "This tournament is over" in act(moderator, "cancel_tournament", event.id)
    assert done_by(entrant) == done_by(moderator) == []


def test_a_reset_name_is_gone_from_every_round_and_play_goes_on(moderator, event):
    tables = event.tables()
    event.play_round()
    tables += event.tables()
    act(moderator, "reset_tournament_name", event.id)
    assert event.play_out()["status"] == "finished"
    for table in tables:
        assert ok(event.organiser.get(table.path))["tournament"]["name"] == "Unnamed tournament"
    shown = words(moderator, address(event))
    assert "Reset the tournament's name" in shown and "Cup" not in shown


def test_a_removal_by_the_organiser_is_not_put_down_to_an_operator(moderator, event):
    table = event.tables()[0]
    event.organiser.delete(f"{event.path}/entrants/{table.players[0].id}")
    assert "Removed by the organiser" in words(moderator, address(event))
    assert "removed by the organiser or" in words(moderator, f"{GAMES}{table.id}/change/")


@pytest.mark.parametrize("stuck_in", ["the ended round", "the break"])
def test_one_that_nothing_moves_on_is_a_warning(moderator, ann, clock, stuck_in):
    def late():
        clock.skip(minutes=2)
        deadlines.sweep()
        return [each for each in warnings(moderator) if "tournament is" in each]

    event = Event(ann, crowd(2), break_seconds=5).start()
    assert late() == []
    event.tables()[0].end()
    assert listed(moderator, LIST, schedule="overdue") == []
    if stuck_in == "the break":
        event.carry_on()
    assert late()[0].startswith("1 tournament is over a minute late. Look in the log")
    assert listed(moderator, LIST, schedule="overdue") == [event.id]
    event.carry_on()
    clock.skip(seconds=6)
    assert event.carry_on()["round"] == 2 and late() == []


def test_no_page_of_a_running_one_changes_with_its_secrets(event, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    monkeypatch.setattr(time, "time", now.timestamp)
    table, root = event.tables()[0], Viewer(staff=operator("superuser").account)
    assert compare(table, root, only=f"{event.id}/")[1] == []
    monkeypatch.setattr(Tournament, "__str__", lambda row: row.invite_code)
    assert f"GET {address(event)}" in compare(table, root, only=address(event))[1]
