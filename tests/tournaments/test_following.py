"""Standings, the spreadsheet, the stream and notices: and that none of them shows a die."""

import csv
import io
import time

import pytest
from django.core import mail
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from notices.models import Delivery
from players.models import Player as Account
from tests.support.clients import Player, ok
from tests.support.mail import send_due
from tests.support.secrecy import Viewer, compare
from tests.support.tournaments import Event, crowd


def test_pages_of_standings_lose_nobody_when_results_come_in_between(ann):
    players = crowd(8)
    event = Event(ann, players).start()
    first = ok(ann.get(f"{event.path}/standings?limit=3"))
    for table in event.tables():
        shown = {row["player"]["id"] for row in first["results"]}
        table.end(key=lambda player, shown=shown: player.id in shown)
    rows = first["results"] + ann.everything(first["next"])
    assert sorted(row["player"]["id"] for row in rows) == sorted(player.id for player in players)


def test_the_cost_of_a_page_does_not_grow_with_the_field(ann):
    def queries(event, path):
        with CaptureQueriesContext(connection) as made:
            ok(ann.get(event.path + path))
        return len(made)

    small, large = (Event(ann, crowd(size), table_size=2).start() for size in (2, 12))
    for path in ("/standings", "/rounds", ""):
        assert queries(large, path) == queries(small, path)


def test_rounds_come_in_pages_or_by_number(ann):
    event = Event(ann, crowd(2)).start()
    event.play_out()
    assert [each["number"] for each in ann.everything(f"{event.path}/rounds?limit=2")] == [1, 2, 3]
    (second,) = ann.everything(f"{event.path}/rounds?number=2")
    assert sorted(result["points"] for result in second["tables"][0]["results"]) == [0, 1]


def test_the_spreadsheet_keeps_accents_and_keeps_names_text(ann):
    names = ["Zoë", "李雷", "-1-1", "007", "1e5", "TRUE", "Mar-1", "marta", ".5"]
    event = Event(ann, [Player.registered(name) for name in names], name='a"b\u00e9;/')
    answer = ann.get(f"{event.path}/standings.csv")
    assert answer.content.startswith(b"\xef\xbb\xbfrank,player,points,")
    assert answer["Content-Disposition"] == 'attachment; filename="abe-standings.csv"'
    rows = csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig")))
    expected = ["Zoë", "李雷", "'-1-1", "'007", "'1e5", "'TRUE", "'Mar-1", "marta", "'.5"]
    assert [row["player"] for row in rows] == expected


def test_entrants_are_told_on_every_channel(ann, bo, cy, clock):
    Account.objects.filter(id=bo.id).update(email="bo@example.org", email_confirmed=True)
    event = Event(ann, [cy], rounds=1, name="Cup <b>")
    ok(event.order("invitations", {"usernames": "bo"}))
    subjects = []
    for step in (lambda: None, lambda: (event.join(bo), event.start()), event.play_out):
        step()
        clock.skip(hours=1)
        send_due()
        subjects.append(mail.outbox[-1].subject + mail.outbox[-1].body)
    invited, started, over = subjects
    assert "ann invites you to a tournament" in invited and f"/#{event.path}" in invited
    assert "Round 1 of Cup <b> has started" in started
    assert "You won Cup <b>" in over and "You came 1st of 2." in over
    assert not Delivery.objects.filter(kind="game_started", channel="email").exists()


@pytest.mark.parametrize("who", ["organiser", "entrant"])
def test_no_answer_about_a_tournament_changes_with_its_secrets(ann, monkeypatch, who):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    monkeypatch.setattr(time, "time", now.timestamp)
    table, other = Event(ann, crowd(4), table_size=2).start().tables()
    viewer = Viewer(ann if who == "organiser" else other.players[0])
    for only in ("tournaments", table.path):
        statuses, leaks = compare(table, viewer, only=only)
        assert leaks == [] and 200 in statuses
