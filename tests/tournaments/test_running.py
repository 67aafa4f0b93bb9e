"""Whole tournaments, and everything that can happen to an entrant in the middle of one."""

import json
from itertools import combinations

import pytest

from games.services import refereeing
from games.verify.export import verify
from players.models import Player as Account
from tests.support.clients import PASSWORD, ok, refused
from tests.support.tournaments import Event, crowd

LIVE = {"turn_seconds": 30, "max_missed": 1}


def names(players):
    return sorted(player.username for player in players)


def ranked(event):
    return [row["player"]["username"] for row in event.standings()]


def cancel_as_operator(table):
    operator = Account.objects.create_user(f"operator{table.id[:8]}")
    refereeing.cancel_game(actor=operator, reason="test", game_id=table.id)


def test_a_swiss_runs_itself_to_true_standings(ann, anyone):
    players = crowd(16)
    event = Event(ann, players, rounds=2, visibility="public").start()
    view = event.play_out()
    assert (view["status"], view["round"], view["ends_by"]) == ("finished", 2, None)
    points, met = dict.fromkeys(names(players), 0), {name: [] for name in names(players)}
    for table in (table for each in event.rounds() for table in each["tables"]):
        seated = sorted(card["username"] for card in table["players"])
        for place, name in enumerate(seated, 1):
            points[name] += (4 - place) / 3
        for one, other in combinations(seated, 2):
            assert other not in met[one]
            met[one].append(other)
            met[other].append(one)
    rows = event.standings()
    assert [row["rank"] for row in rows] == list(range(1, 17))
    for row in rows:
        name = row["player"]["username"]
        assert row["points"] == pytest.approx(points[name], abs=1e-6)
        mean = sum(points[other] for other in met[name]) / 6
        assert row["opponents_points"] == pytest.approx(mean, abs=1e-6)
    keys = [(row["points"], row["opponents_points"], row["wins"]) for row in rows]
    assert keys == sorted(keys, reverse=True) and keys[0][::2] == (2, 2)
    (result,) = anyone.everything(f"/players/{rows[0]['player']['id']}/tournaments")
    assert (result["id"], result["rank"], result["entrants"]) == (event.id, 1, 16)


def test_a_table_has_a_limit_and_no_vacation_and_names_its_tournament(ann, bo, cy):
    event = Event(ann, [bo, cy], rules="perudo").start()
    (table,) = event.tables()
    view = table.view(bo)
    assert view["tournament"] == {"id": event.id, "name": "Friday night", "round": 1}
    assert view["ends_at"] and not view["allow_vacation"] and view["host"] is None
    assert (view["status"], view["rules"]["preset"]) == ("active", "perudo")
    assert event.view(bo)["you"]["game_id"] == table.id
    table.finish()
    assert event.view(bo)["you"]["game_id"] is None
    verify(json.loads(bo.get(f"{table.path}/export").content))


def test_entrants_and_the_organiser_watch_private_tables_and_see_no_hand(ann, bo, anyone):
    event = Event(ann, crowd(4), table_size=2).start()
    table, other = event.tables()
    for watcher in (ann, other.players[0]):
        assert table.view(watcher).items() >= {"you": None, "invite_code": None}.items()
    for stranger in (bo, anyone):
        refused(stranger.get(table.path), 404, "not_found")
    ok(ann.delete(f"{event.path}/entrants/{other.players[0].id}"))
    refused(other.players[0].get(table.path), 404, "not_found")


def test_live_rounds_have_a_stated_break_between_them(ann, clock):
    event = Event(ann, crowd(4), clock={"turn_seconds": 30}).start()
    resting = event.play_round()
    assert (resting["round"], resting["break_seconds"]) == (1, 10) and resting["next_round_at"]
    clock.skip(seconds=10)
    assert event.carry_on().items() >= {"round": 2, "next_round_at": None}.items()


@pytest.mark.parametrize(
    ("players", "table_size", "advance", "fields"),
    [(2, 4, 1, [2]), (9, 4, 2, [9, 6, 4]), (7, 2, 1, [7, 3]), (6, 4, 3, [6, 4]), (5, 4, 3, [5, 3])],
)
def test_a_knockout_shrinks_until_one_table_decides_it(ann, players, table_size, advance, fields):
    field = crowd(players)
    event = Event(ann, field, format="knockout", table_size=table_size, advance=advance)
    assert event.view()["rounds"] == len(fields)
    event.start().play_out()
    rounds = event.rounds()
    assert [sum(len(t["players"]) for t in each["tables"]) for each in rounds] == fields
    (final,) = rounds[-1]["tables"]
    assert ranked(event)[: fields[-1]] == sorted(card["username"] for card in final["players"])
    assert [row["eliminated"] for row in event.standings()] == [False] + [True] * (players - 1)


def test_a_knockout_place_that_its_winner_gives_up_goes_to_the_next_best(ann):
    event = Event(ann, crowd(6), format="knockout", table_size=3).start()
    table, other = event.tables()
    first, second, _ = table.end()
    ok(first.post(f"{event.path}/withdraw"))
    rival = other.end()[0]
    event.carry_on()
    assert names(event.tables()[0].players) == names([second, rival])


def test_a_knockout_shrinks_even_if_every_table_is_cancelled(ann):
    event = Event(ann, crowd(4), format="knockout", table_size=2).start()
    for _ in range(2):
        for table in event.tables():
            cancel_as_operator(table)
        view = event.carry_on()
    assert (view["status"], view["round"]) == ("finished", 2)


def test_nobody_goes_out_of_a_knockout_for_a_table_that_was_cancelled_under_them(ann):
    event = Event(ann, crowd(4), format="knockout", table_size=2).start()
    cancelled, played = event.tables()
    cancel_as_operator(cancelled)
    winner = played.end()[0]
    event.carry_on()
    assert names(event.tables()[0].players) == names([*cancelled.players, winner])


def test_a_no_show_scores_nothing_and_is_withdrawn_and_the_other_loses_nothing(ann, clock):
    event = Event(ann, crowd(4), table_size=2, clock=LIVE, break_seconds=0).start()
    table, other = event.tables()
    other.end()
    absent, waiting = table.mover, table.waiter
    clock.skip(seconds=31)
    assert table.view()["status"] == "cancelled"
    assert event.row(absent).items() >= {"points": 0, "withdrawn_because": "no_show"}.items()
    assert event.row(waiting).items() >= {"points": 1, "withdrawn": False}.items()
    event.carry_on()
    assert absent not in event.tables()[0].players


def test_a_no_show_who_outlasts_a_player_still_scores_nothing(ann, clock):
    event = Event(ann, crowd(4), clock=LIVE).start()
    (table,) = event.tables()
    ok(table.bid(1, 2))
    absent, leaver = table.mover, table.waiter
    ok(table.resign(leaver))
    clock.skip(seconds=31)
    table.finish()
    assert (event.row(absent)["points"], event.row(leaver)["points"]) == (0, 0.333333)


def test_someone_who_played_and_then_forfeited_stays_in(ann, clock):
    event = Event(ann, crowd(2), clock=LIVE).start()
    (table,) = event.tables()
    late = table.mover
    ok(table.bid(1, 2))
    ok(table.bid(2, 2))
    clock.skip(seconds=31)
    assert event.row(late).items() >= {"points": 0, "withdrawn": False}.items()


def test_when_nobody_comes_it_still_ends(ann, clock):
    event = Event(ann, crowd(2), clock={"turn_seconds": 30, "max_missed": 2}).start()
    for _ in range(3):
        clock.skip(seconds=31)
    assert event.carry_on()["status"] == "finished"
    assert [(row["points"], row["withdrawn"]) for row in event.standings()] == [(0, True)] * 2


def test_called_time_places_everyone(ann, clock):
    event = Event(ann, crowd(3), rounds=1, clock={"turn_seconds": 600, "game_seconds": 60}).start()
    ok(event.tables()[0].bid(1, 2))
    clock.skip(seconds=61)
    assert event.carry_on()["status"] == "finished"
    assert [row["points"] for row in event.standings()] == [1, 0.5, 0]


@pytest.mark.parametrize("because", ["withdrew", "removed", "suspended", "closed"])
def test_leaving_in_mid_round_leaves_a_tournament_that_finishes(ann, bo, because):
    others = crowd(3)
    event = Event(ann, [bo, *others], rounds=2).start()
    (table,) = event.tables()
    if because == "withdrew":
        ok(bo.post(f"{event.path}/withdraw"))
    elif because == "removed":
        ok(ann.delete(f"{event.path}/entrants/{bo.id}"))
    elif because == "closed":
        ok(bo.delete("/me", {"password": PASSWORD}), 204)
    else:
        ok(table.resign(bo))
        Account.objects.filter(id=bo.id).update(is_active=False)
    table.players.remove(bo)
    table.end()
    event.carry_on()
    assert event.play_out()["status"] == "finished"
    assert [row["points"] for row in event.standings()] == [2, 1.166667, 0.333333, 0]
    assert event.row(bo).items() >= {"withdrawn": True, "withdrawn_because": because}.items()


def test_late_entry_is_at_zero_points_until_the_last_round(ann, bo, cy):
    event = Event(ann, crowd(3), rounds=2).start()
    assert ok(event.join(bo))["you"]["game_id"] is None
    assert event.row(bo)["points"] == 0
    event.play_round()
    assert bo in event.tables()[0].players
    refused(event.join(cy), 409, "tournament_not_open")
    knockout = Event(ann, crowd(3), format="knockout").start()
    refused(knockout.join(cy), 409, "tournament_not_open")


def test_two_with_a_block_between_them_are_kept_apart(ann, bo, cy):
    ok(bo.post("/me/blocks", {"username": "cy"}), 201)
    event = Event(ann, [bo, cy, *crowd(2)], table_size=2).start()
    event.play_out()
    tables = [table for each in event.rounds() for table in each["tables"]]
    assert len(tables) == 6
    assert {"bo", "cy"} not in [{card["username"] for card in t["players"]} for t in tables]


def test_bots_do_not_play_a_swiss_out_for_nobody(ann, clock):
    event = Event(ann, [ann], rounds=20, rules={"dice": 1})
    for _ in range(2):
        ok(event.order("bots"))
    ok(event.start().order("withdraw"))
    while event.carry_on()["status"] == "running":
        clock.skip(seconds=1)
    assert event.view()["round"] == 1


def test_master_plays_a_tournament_through(ann, clock):
    event = Event(ann, [ann], rounds=2, table_size=2, rules={"dice": 2})
    for level in ("master", "master", "normal"):
        ok(event.order("bots", {"level": level}))
    event.start()
    while event.carry_on()["status"] == "running":
        clock.skip(seconds=1)
        for game in ann.everything("/me/games?turn=mine"):
            ok(ann.post(f"/games/{game['id']}/moves", {"type": "resign"}))
    assert event.view()["status"] == "finished"
    assert "Master bot 2" in [row["player"]["username"] for row in event.standings()]
    assert sum(row["wins"] for row in event.standings()) == 4


def test_cancelling_stops_its_games_and_they_still_verify(ann, bo, cy):
    event = Event(ann, [bo, cy]).start()
    for _ in range(2):
        assert ok(event.order("cancel"))["status"] == "cancelled"
    (table,) = event.tables()
    assert table.events("game_cancelled")[0]["data"] == {"reason": "tournament"}
    verify(json.loads(bo.get(f"{table.path}/export").content))
    assert [row["points"] for row in event.standings()] == [0, 0]


def test_an_organiser_cannot_decide_a_rated_game_or_their_own(ann, bo, cy):
    rated = Event(ann, [bo, cy, *crowd(1)], rated=True).start()
    own = Event(ann, [ann, bo]).start()
    for event, status in ((rated, 200), (own, 403)):
        assert ann.delete(f"{event.path}/entrants/{bo.id}").status_code == status
        assert event.tables()[0].view()["status"] == "active"
    ok(rated.order("cancel"))
    assert rated.tables()[0].finish()["seats"][0]["rating_change"] is not None


def test_a_closed_organiser_leaves_no_name_and_what_has_started_goes_on(ann, bo, cy):
    running, waiting = Event(ann, [bo, cy], name="Ann's cup").start(), Event(ann, [bo])
    running.organiser = bo
    ok(ann.delete("/me", {"password": PASSWORD}), 204)
    assert waiting.view(bo)["status"] == "cancelled"
    assert running.tables()[0].view()["tournament"]["name"] == "Unnamed tournament"
    assert running.play_out()["organiser"]["username"] == "deleted"


def test_a_players_data_holds_their_tournaments(ann, bo):
    event = Event(ann, [ann, bo], rounds=1).start()
    event.play_out()
    data = ok(ann.get("/me/export"))["tournaments"]
    assert [row["id"] for row in data["organised"]] == [event.id]
    assert [(row["points"], row["final_rank"]) for row in data["entered"]] == [(1, 1)]
