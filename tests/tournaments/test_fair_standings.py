"""Who may win a tournament, and how its standings follow from its rounds."""

import csv
import io
import random
from collections import Counter
from importlib import import_module
from itertools import pairwise
from types import SimpleNamespace
from uuid import UUID

import pytest
from django.apps import apps
from django.db import connection

from games.services import moderation, refereeing
from players.models import Player as Account
from tests.support.clients import ok, refused
from tests.support.tournaments import Event, crowd
from tournaments.models import PUT_OUT, Entrant, Withdrawal
from tournaments.services import entries

LIVE = {"turn_seconds": 30, "max_missed": 3}


@pytest.fixture
def operator(db):
    return {"actor": Account.objects.create_user("referee"), "reason": "test"}


def order(event):
    return [row["player"]["id"] for row in event.standings()]


def podium(event):
    return [row["player"]["id"] for row in event.standings() if row["on_podium"]]


def remove(event, player):
    ok(event.organiser.delete(f"{event.path}/entrants/{player.id}"))


@pytest.mark.parametrize("ending", ["the opponent withdraws", "time is called"])
def test_missing_every_turn_is_a_no_show_however_the_game_ends(ann, clock, ending):
    event = Event(ann, crowd(2), rounds=1, clock={"turn_seconds": 40, "game_seconds": 60}).start()
    (table,) = event.tables()
    present, absent = table.mover, table.waiter
    ok(table.bid(1, 2))
    clock.skip(seconds=41)
    if ending == "time is called":
        clock.skip(seconds=20)
    else:
        ok(present.post(f"{event.path}/withdraw"))
    assert event.carry_on()["status"] == "finished"
    assert event.row(absent).items() >= {"points": 0, "withdrawn_because": "no_show"}.items()
    assert podium(event) == [present.id]


def test_someone_whose_opponent_left_before_they_missed_a_turn_wins(ann):
    event = Event(ann, crowd(2), format="knockout").start()
    (table,) = event.tables()
    stayer = table.mover
    ok(table.waiter.post(f"{event.path}/withdraw"))
    assert event.view(stayer)["you"]["final_rank"] == 1


@pytest.mark.parametrize("format", ["swiss", "knockout"])
@pytest.mark.parametrize("limits", [{"max_missed": 1}, {"turn_seconds": 600, "game_seconds": 60}])
def test_an_event_in_which_nobody_played_has_no_winner(ann, clock, format, limits):
    plan = {"rounds": 1} if format == "swiss" else {}
    event = Event(ann, crowd(2), format=format, clock=LIVE | limits, **plan).start()
    clock.skip(seconds=61)
    assert event.carry_on()["status"] == "finished" and podium(event) == []
    for player in event.players:
        assert event.view(player)["you"]["final_rank"] is None
        assert player.everything(f"/players/{player.id}/tournaments") == []


@pytest.mark.parametrize("because", ["removed", "operator", "suspended", "app_withdrawn"])
def test_a_leader_who_is_put_out_comes_last_and_is_marked(
    ann, operator, because, django_capture_on_commit_callbacks
):
    event = Event(ann, crowd(4), rounds=3).start()
    for _ in range(2):
        event.play_round()
    (table,) = event.tables()
    leader = min(table.players, key=lambda player: player.username)
    if because == "removed":
        remove(event, leader)
    elif because == "operator":
        refereeing.remove_player(**operator, game_id=table.id, player_id=UUID(leader.id))
    elif because == "suspended":
        with django_capture_on_commit_callbacks(execute=True):
            moderation.suspend(**operator, player_id=leader.id)
    else:
        entries.put_out(player=Account.objects.get(id=leader.id), because=Withdrawal(because))
    event.carry_on()
    table.players.remove(leader)
    table.end()
    assert event.carry_on()["status"] == "finished"
    marked = {"rank": 4, "points": 2, "withdrawn_because": because, "on_podium": False}
    assert event.row(leader).items() >= marked.items()
    (result,) = ann.everything(f"/players/{leader.id}/tournaments")
    assert result.items() >= marked.items()
    sheet = ann.get(f"{event.path}/standings.csv").content.decode("utf-8-sig")
    assert list(csv.DictReader(io.StringIO(sheet)))[-1]["withdrawn_because"] == because


def test_someone_whom_an_operator_removed_cannot_simply_enter_again(ann, bo, operator):
    event = Event(ann, [bo, *crowd(1)], rounds=3, break_seconds=60).start()
    ok(event.join(crowd(1)[0]))
    refereeing.remove_player(**operator, game_id=event.tables()[0].id, player_id=UUID(bo.id))
    refused(event.join(bo), 403, "forbidden")


def test_a_rated_final_does_not_wait_for_someone_who_was_removed(ann, clock):
    event = Event(ann, crowd(3), format="knockout", rated=True).start()
    (table,) = event.tables()
    removed, winner, second = table.players
    remove(event, removed)
    assert event.view()["status"] == "running"
    ok(table.resign(second))
    clock.skip(seconds=6)
    assert event.carry_on()["status"] == "finished"
    assert table.view(winner)["status"] == "active"
    before = event.standings(), event.rounds()[0]["tables"][0]["results"][0]["points"]
    ok(table.resign(winner))
    assert before == (event.standings(), 0)
    assert order(event) == [winner.id, second.id, removed.id]


def test_the_upgrade_keeps_the_results_of_events_that_are_over(ann):
    finished = Event(ann, crowd(4), rounds=1).start()
    cancelled, running = (Event(ann, crowd(4), rounds=2).start() for _ in range(2))
    for event in (finished, cancelled, running):
        event.play_round()
    ok(cancelled.order("cancel"))
    were = order(finished), order(cancelled)
    so_far = Entrant.objects.filter(tournament=running.id).order_by("id")
    meetings = [(sorted(e.finished_ahead_of), e.played) for e in so_far.all()]
    # As the earlier release left them, with a leader who was removed and still came first.
    Entrant.objects.update(final_position=None, on_podium=False, played=False, finished_ahead_of=[])
    Entrant.objects.filter(player__in=[ids[0] for ids in were]).update(withdrawn_because="removed")
    migration = import_module("tournaments.migrations.0003_fair_standings").Migration
    for operation in migration.operations[-3:]:
        operation.code(apps, SimpleNamespace(connection=connection))
    assert (order(finished), order(cancelled)) == were
    assert podium(finished) == were[0][:3]
    assert [(sorted(e.finished_ahead_of), e.played) for e in so_far.all()] == meetings


def assert_explained(event):
    rows, earned = event.standings(), Counter()
    for each in event.rounds():
        for walkover in each["walkovers"]:
            earned[walkover["player"]["id"]] += walkover["points"]
        for table in each["tables"]:
            for player, result in zip(table["players"], table["results"], strict=True):
                earned[player["id"]] += result["points"] or 0
                assert not (result["absent_because"] and result["points"])
            placed = [r for r in table["results"] if r["place"] and r["points"] is not None]
            for one, next_one in pairwise(sorted(placed, key=lambda result: result["place"])):
                assert one["points"] >= next_one["points"]
                assert (one["place"] == next_one["place"]) == (one["points"] == next_one["points"])
            assert all(result["points"] for result in placed if result["place"] == 1)
    for row in rows:
        assert row["points"] == pytest.approx(earned[row["player"]["id"]], abs=1e-4)
        assert not (row["on_podium"] and row["withdrawn_because"] in PUT_OUT)
    put_out = [row["withdrawn_because"] in PUT_OUT for row in rows]
    assert put_out == sorted(put_out)


@pytest.mark.parametrize("seed", range(10))
def test_the_standings_of_a_random_event_follow_from_its_rounds(ann, clock, operator, seed):
    dice = random.Random(seed)
    plan = dice.choice([{"format": "knockout"}, {"rounds": 2}])
    plan |= {"table_size": dice.randint(2, 4), "rated": dice.random() < 0.3, "break_seconds": 5}
    event = Event(ann, crowd(dice.randint(3, 7)), clock=LIVE, rules={"dice": 1}, **plan).start()
    while (view := event.carry_on())["status"] == "running":
        assert_explained(event)
        if view["next_round_at"]:
            before = order(event)
            clock.skip(seconds=5)
            event.carry_on()
            assert order(event) == before
            continue
        table = dice.choice([each for each in event.rounds()[-1]["tables"] if is_unscored(each)])
        (table,) = (each for each in event.tables() if each.id == table["game_id"])
        someone = dice.choice(table.players)
        match dice.choice(["play", "play", "wait", "wait", "resign", "remove", "leave", "cancel"]):
            case "play":
                table.finish()
            case "wait":
                clock.skip(seconds=31)
            case "resign":
                table.resign(someone)
            case "remove":
                remove(event, someone)
            case "leave":
                someone.post(f"{event.path}/withdraw")
            case "cancel":
                refereeing.cancel_game(**operator, game_id=table.id)
    assert_explained(event)
    assert podium(event)[:1] in ([], order(event)[:1])


def is_unscored(table):
    return table["results"][0]["points"] is None
