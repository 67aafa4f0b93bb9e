"""A season's evenings make themselves, and an organiser can mend them."""

from datetime import UTC, datetime

import pytest

from clubs.models import Season as SeasonRow
from clubs.services import season_sweep
from languages import current
from notices.kinds import all_kinds
from notices.models import Delivery
from players.models import Player as Account
from tests.support.clients import PASSWORD, ok, refused
from tests.support.clubs import Club
from tests.support.races import at_once
from tests.support.seasons import Season, ask_for_season, in_days
from tests.support.tournaments import crowd
from tournaments.models import Tournament
from tournaments.services import organising, stopped_players, sweep


@pytest.fixture
def members(db):
    return crowd(3)


@pytest.fixture
def club(members):
    return Club(members[0], members[1:], rules="perudo")


@pytest.fixture
def in_march(clock):
    clock.ahead = datetime(2027, 3, 1, 12, tzinfo=UTC) - clock.now()


def listen(player):
    ok(player.post("/me/webhooks", {"url": "https://hooks.example/in"}), 201)


def told(kind):
    return list(Delivery.objects.filter(kind=kind).order_by("created_at"))


@pytest.mark.sqlite
def test_evenings_keep_their_local_time_and_only_the_next_two_are_made(in_march, club):
    season = Season(club, first_at="2027-03-18 7:30 pm", time_zone="europe/paris", events=4)
    assert season.events("starts_at") == [
        *("2027-03-18T18:30:00Z", "2027-03-25T18:30:00Z"),
        *("2027-04-01T17:30:00Z", "2027-04-08T17:30:00Z"),
    ]
    assert season.events("status") == ["open", "open", "scheduled", "scheduled"]
    first = season.enter().view()
    assert (first["name"], first["season"], first["club"]) == ("Spring #1", season.id, club.id)
    assert (first["rules"]["preset"], first["starts_at"]) == ("perudo", "2027-03-18T18:30:00Z")


def test_a_first_time_is_read_as_people_type_it(in_march, club):
    for typed in (
        "2027/3/4 19.30",
        " \uff12027-03-04T19\uff1a30 ",
        "2027-03-04 19h30",
        "2027-03-04T19:30+01",
    ):
        made = ok(ask_for_season(club, first_at=typed, time_zone="Europe/Paris", events=1), 201)
        assert made["events"][0]["starts_at"] == "2027-03-04T18:30:00Z"


def test_a_faulty_plan_is_refused_with_its_field_and_cause(in_march, club):
    for plan, field, reason in [
        ({"first_at": "04/03/2027 19:30"}, "first_at", "year_not_first"),
        ({"first_at": "2027-03-04"}, "first_at", "local_time_of_day_needed"),
        ({"first_at": "0001-01-01 00:00+14"}, "first_at", "time_out_of_range"),
        ({"first_at": "2027-02-04 19:30"}, "first_at", "start_out_of_range"),
        ({"first_at": "2027-03-04T19:30+02:00"}, "first_at", "offset_not_of_zone"),
        ({"time_zone": "../Paris"}, "time_zone", "unknown_time_zone"),
        ({"best": 9}, "best", "best_over_events"),
        ({"tournament": {"advance": 4}}, "tournament.advance", "too_many_advance"),
    ]:
        problem = refused(ask_for_season(club, **plan), 400, "invalid_request")
        assert problem["error_reasons"][field][0]["reason"] == reason
    assert not SeasonRow.objects.exists()


def test_a_repeat_makes_one_season_and_a_club_has_a_quota(club, limited):
    limited.QUOTAS.update(club_seasons=1, tournaments=1)
    made = ok(ask_for_season(club, key="k"), 201)
    assert ok(ask_for_season(club, key="k"), 201)["id"] == made["id"]
    refused(ask_for_season(club), 409, "quota_reached")
    ok(club.owner.post("/tournaments", {"name": "My own"}), 201)
    ok(club.owner.post(f"/seasons/{made['id']}/end"))
    assert Season(club).events("status")[:2] == ["open", "open"]


@pytest.mark.postgres
def test_rival_sweeps_and_readers_make_each_evening_once(transactional_db):
    [owner] = crowd(1)
    season = Season(Club(owner), events=6)
    for tournament_id in season.events("tournament_id")[:2]:
        ok(owner.post(f"/tournaments/{tournament_id}/cancel"))
    at_once(*[season_sweep.sweep] * 3, *[season.view] * 3)
    assert season.events("status") == [*["cancelled"] * 2, *["open"] * 2, *["scheduled"] * 2]
    assert Tournament.objects.count() == 4


@pytest.mark.sqlite
def test_a_sweep_that_dies_after_making_a_tournament_leaves_none_behind(club, monkeypatch):
    season, schedule = Season(club), organising.schedule
    ok(season.enter().order("cancel"))

    def make_then_die(**arguments):
        schedule(**arguments)
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(organising, "schedule", make_then_die)
        season_sweep.sweep()
    assert Tournament.objects.count() == 2
    season_sweep.sweep()
    assert sorted(Tournament.objects.values_list("name", flat=True)) == [
        f"Spring #{number}" for number in (1, 2, 3)
    ]


@pytest.mark.parametrize("fate", ["left", "suspended", "closed"])
def test_a_season_outlives_whoever_made_it(ann, bo, fate):
    club = Club(ann, [bo])
    season = Season(club, events=3)
    ok(club.set_role(bo, "owner"))
    if fate == "left":
        ok(club.leave(ann))
    elif fate == "closed":
        assert ann.delete("/me", {"password": PASSWORD}).status_code < 300
    else:
        Account.objects.filter(id=ann.id).update(is_active=False)
    stopped_players.clear_tournaments()
    season.owner = bo
    ok(bo.delete(f"{season.path}/events/1"))
    assert season.events("status") == ["cancelled", "open", "open"]
    assert season.events("name") == ["Spring #1", "Spring #2", "Spring #3"]


def test_evenings_that_passed_while_the_server_was_down_are_missed(club, members, clock):
    season = Season(club, events=5)
    season.enter(*members)
    season.wait_until(clock, 3, hours=9)
    sweep.sweep()
    assert season.events("cancelled_because") == ["missed", "missed", "missed", None, None]
    assert season.events("status")[3:] == ["open", "open"]
    assert (season.view()["status"], Tournament.objects.count()) == ("active", 4)


def test_an_evening_starts_by_itself_even_a_little_late(club, members, clock):
    season = Season(club)
    season.enter(*members)
    season.wait_until(clock, 1, minutes=30)
    sweep.sweep()
    assert season.events("status")[0] == "running"
    assert season.view()["next_event"]["tournament_id"]


def test_a_season_that_nobody_attends_pauses_until_it_is_resumed(club, members, clock, dns):
    for player in members:
        listen(player)
    season = Season(club)
    for number in (1, 2, 3, 4):
        season.wait_until(clock, number, seconds=1)
        sweep.sweep()
    season.wait_until(clock, 6, seconds=1)
    assert (season.view()["status"], season.view()["next_event"]["tournament_id"]) == (
        "paused",
        None,
    )
    assert season.events("cancelled_because")[5] == "paused"
    [notice] = told("season_paused")
    assert str(notice.player_id) == club.owner.id
    assert str(all_kinds()[notice.kind].words(notice).title) == "Spring is paused"
    assert ok(club.owner.post(f"{season.path}/resume"))["next_event"]["status"] == "open"


def test_members_are_reminded_once_and_again_if_it_moves(in_march, club, members, clock):
    listen(members[1])
    season = Season(club, first_at="2027-03-04T19:30", time_zone="Europe/Madrid")
    season.wait_until(clock, 1, hours=-25)
    assert told("season_reminder") == []
    for hours in (-23, -20):
        season.wait_until(clock, 1, hours=hours)
    [row] = told("season_reminder")
    kind = all_kinds()[row.kind]
    assert str(kind.words(row).title) == "Spring #1 starts on 4 Mar 2027 19:30 Europe/Madrid"
    with current.speaking("es"):
        assert "empieza" in str(kind.words(row).title)
    assert ok(members[1].post(f"/tournaments/{row.data['tournament_id']}/join"))["you"]["entered"]
    assert kind.stale(row) is None
    for minute in (10, 20):
        ok(club.owner.patch(f"{season.path}/events/1", {"starts_at": f"2027-03-04 18:{minute}"}))
    assert len(told("season_reminder")) == 2
    assert kind.stale(row)


@pytest.mark.sqlite
def test_an_evening_can_be_moved_called_off_put_back_and_added(club, members):
    season, owner = Season(club, events=4), club.owner
    ok(owner.patch(f"{season.path}/events/4", {"starts_at": in_days(2)}))
    assert season.events("number") == [4, 1, 2, 3]
    assert season.enter().view()["starts_at"] == f"{in_days(2)}Z"
    ok(owner.delete(f"{season.path}/events/3"))
    ok(owner.delete(f"{season.path}/events/4"))
    assert season.events("status") == ["cancelled", "open", "open", "cancelled"]
    ok(owner.patch(f"{season.path}/events/4", {"starts_at": in_days(2)}))
    for _ in range(2):
        ok(owner.post(f"{season.path}/events", {"starts_at": in_days(5)}, key="k"))
    own = {"name": "Final", "season": season.id, "starts_at": f"{in_days(40)}Z"}
    ok(owner.post("/tournaments", own), 201)
    assert season.events("name") == [*(f"Spring #{n}" for n in (4, 1, 5, 2, 3)), "Final"]
    assert season.events("extra") == [False, False, True, False, False, True]
    season.enter(*members).start()
    refused(owner.delete(f"{season.path}/events/4"), 409, "tournament_not_open")
    refused(owner.delete(f"{season.path}/events/{10**30}"), 404, "not_found")


def test_an_edit_reaches_the_evenings_to_come_but_not_one_moved_by_hand(club, members):
    season, owner = Season(club, events=5), club.owner
    played = season.play(*members)
    moved = season.enter()
    ok(owner.patch(moved.path, {"starts_at": f"{in_days(9)}Z", "name": "Cup night"}))
    changes = {"name": "Summer", "first_at": in_days(4), "events": 4, "tournament": {"rounds": 2}}
    ok(owner.patch(season.path, changes))
    assert season.events("local_starts_at") == [in_days(n) for n in (3, 9, 18, 25)]
    assert season.events("name") == ["Summer #1", "Cup night", "Summer #3", "Summer #4"]
    assert season.events("moved") == [False, True, False, False]
    assert (played.view()["rounds"], moved.view()["rounds"]) == (1, 2)
    assert season.view()["tournament"]["table_size"] == 6
    ok(owner.patch(season.path, {"events": 6, "time_zone": "Asia/Tokyo"}))
    assert {start[11:] for start in season.events("starts_at")[1:]} == {"10:30:00Z"}
    refused(owner.patch(season.path, {"first_at": in_days(-30)}), 400, "invalid_request")


def test_ending_lets_the_running_evening_count_and_is_for_good(club, members):
    season = Season(club)
    evening = season.enter(*members).start()
    assert ok(club.owner.post(f"{season.path}/end"))["status"] == "active"
    winner = evening.tables()[0].end()[0]
    evening.carry_on()
    [listed] = members[1].everything(f"{club.path}/seasons?over=true")
    assert [each["id"] for each in listed["winners"]] == [winner.id]
    assert set(season.events("status")[1:]) == {"cancelled"}
    late = club.owner.post("/tournaments", {"name": "Late", "season": season.id})
    assert refused(late, 409, "tournament_not_open")["reason"] == "season_over"


def test_a_season_that_ran_out_is_reopened_by_another_evening(club, members):
    season = Season(club, events=1)
    season.play(*members[:2])
    assert season.view()["status"] == "finished"
    view = ok(club.owner.post(f"{season.path}/events", {"starts_at": in_days(9)}))
    assert (view["status"], view["winners"]) == ("active", [])
    season.play(members[1], members[0])
    assert len(season.view()["winners"]) == 2


def test_only_organisers_change_a_season_and_outsiders_cannot_tell_that_it_exists(club, members):
    season, [outsider] = Season(club), crowd(1)
    when = {"starts_at": in_days(4)}
    for method, path, body in [
        ("PATCH", "", {"name": "Mine"}),
        ("PATCH", "", {"no_such_field": 1}),
        ("POST", "/end", None),
        ("POST", "/resume", None),
        ("POST", "/events", when),
        ("PATCH", "/events/1", when),
        ("DELETE", "/events/1", None),
    ]:
        refused(members[1].request(method, season.path + path, body), 403, "forbidden")
        refused(outsider.request(method, season.path + path, body), 404, "not_found")
    refused(ask_for_season(club, members[1]), 403, "forbidden")
    for path in ("", "/standings", "/standings.csv", "/stream", "/calendar.ics"):
        missing = outsider.get(f"/seasons/none{path}")
        assert refused(outsider.get(season.path + path), 404, "not_found") == missing.json()
    refused(outsider.get(f"{club.path}/seasons"), 404, "not_found")


def test_extra_evenings_with_no_time_hold_up_none_of_the_rest(club):
    season = Season(club, events=3)
    for name in ("One", "Two"):
        ok(club.owner.post("/tournaments", {"name": name, "season": season.id}), 201)
    ok(club.owner.patch(season.path, {"first_at": in_days(4)}))
    ok(club.owner.delete(f"{season.path}/events/1"))
    assert season.events("status") == ["open", "open", "cancelled", "open", "open"]
