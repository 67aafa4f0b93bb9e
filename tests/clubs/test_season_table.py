"""The season table, its file and stream, and the calendar."""

import csv
import re

import pytest

from clubs import hooks
from clubs.models import Club as ClubRow
from clubs.season_feed import SeasonFeed
from clubs.services import season_sweep
from players.models import Player as Account
from tests.support.clients import PASSWORD, ok, refused
from tests.support.clubs import Club
from tests.support.seasons import ONE_TABLE, Season, in_days
from tests.support.tournaments import crowd
from tournaments.models import Entrant


@pytest.fixture
def members(db):
    return crowd(4)


@pytest.fixture
def club(members):
    return Club(members[0], members[1:])


@pytest.mark.sqlite
def test_the_best_results_count_before_and_after_the_sweep_stores_them(club, members):
    a, b, c, d = members
    season = Season(club, best=2)
    for order in ((a, b, c, d), (b, a), (c, a, b)):
        season.play(*order)
    table = season.table()
    assert [(row["rank"], row["player"]["id"], row["points"]) for row in table] == [
        (1, a.id, 130),
        (2, b.id, 126.67),
        (3, c.id, 115),
        (4, d.id, 20),
    ]
    results = [(each["points"], each["dropped"]) for each in table[0]["results"]]
    assert results == [(80, False), (33.33, True), (50, False)]
    season_sweep.sweep()
    assert d.everything(f"{season.path}/standings?limit=3") == table
    first = ok(d.get(f"{season.path}/standings?limit=1&with_player={d.id}"))
    assert first["results"] == [table[0], table[3]]
    ok(a.patch(season.path, {"best": None}))
    assert season.points()[a.id] == 163.33


def test_a_running_evening_is_in_the_table_and_the_stream_until_it_is_cancelled(members):
    club = Club(*crowd(1), members, visibility="public")
    season = Season(club, tournament={"rounds": 2, "table_size": 2})
    evening, feed = season.enter(*members).start(), SeasonFeed(season.id, None, "")
    assert (season.table(), feed.read()[:13], feed.read()) == ([], b"event: season", b"")
    winner, loser = evening.tables()[0].end()
    assert season.points() == {winner.id: 66.67, loser.id: 33.33}
    assert season.table()[0]["results"][0]["provisional"] and feed.read()
    ok(evening.order("cancel"))
    assert season.table() == [] and feed.read()


def test_leaving_voids_no_result_and_takes_nothing_from_the_winner(members):
    a, b, c, d = members
    club = Club(*crowd(1), members)
    season = Season(club, tournament=ONE_TABLE | {"rounds": 2})
    evening = season.play(a, b, c, d)
    ok(d.post(f"{evening.path}/withdraw"))
    ok(club.owner.delete(f"{evening.path}/entrants/{b.id}"))
    ok(club.leave(d))
    assert season.points() == {a.id: 80, c.id: 60, d.id: 40}


def test_bots_and_those_who_never_play_do_not_swell_the_field(club, members):
    a, b, c, _ = members
    season = Season(club)
    evening = season.enter(a, b, c)
    ok(evening.order("bots", {"level": "easy"}))
    evening.start()
    Entrant.objects.exclude(player=c.id).update(played=True)
    Entrant.objects.filter(player=a.id).update(score=5040)
    assert season.points() == {a.id: 66.67, b.id: 33.33}


def test_a_knockout_goes_by_how_far_each_got(club, members):
    season = Season(club, tournament={"format": "knockout", "table_size": 2})
    season.enter(*members).start().play_out()
    assert [(row["rank"], row["points"]) for row in season.table()] == [
        *((1, 80), (2, 60), (3, 30), (3, 30))
    ]


def test_the_file_has_ids_each_evening_and_no_formula(club, members):
    a, b, *_ = members
    season = Season(club, best=1, name='"=Liga\u00f1"')
    season.play(a, b), season.play(b, a, members[2])
    Account.objects.filter(id=b.id).update(username="-1e5")
    answer = b.get(f"{season.path}/standings.csv")
    assert answer["Content-Disposition"] == 'attachment; filename="ligan-standings.csv"'
    heading, first, _, last = csv.reader(answer.content.decode("utf-8-sig").splitlines())
    assert heading[2:] == [
        *("player_id", "points", "played", "dropped"),
        *(f"#1 {in_days(3)[:10]}", f"#2 {in_days(10)[:10]}"),
    ]
    assert first == ["1", "'-1e5", b.id, "75.0", "2", "#1", "33.33", "75.0"]
    assert last[-3:] == ["", "", "25.0"]


@pytest.mark.sqlite
def test_results_are_exported_and_outlive_their_account_with_no_name(club, members, ann):
    ok(club.join(ann))
    season = Season(club, events=2)
    season.play(ann, members[0])
    season_sweep.sweep()
    [own] = ok(ann.get("/me/export"))["clubs"]["seasons"]
    assert (own["season_id"], own["results"]) == (season.id, [{"number": 1, "points": 66.67}])
    season.play(members[1], members[2], ann)
    assert ann.delete("/me", {"password": PASSWORD}).status_code < 300
    assert season.view()["status"] == "finished"
    assert "deleted" in [row["player"]["username"] for row in season.table()]
    assert season.points()[members[1].id] == 75


def test_a_report_keeps_a_seasons_words_and_a_reset_erases_them(club):
    season = Season(club, name="Rude", tournament={"name": "Rude night", "description": "Rude!"})
    row = ClubRow.objects.get()
    assert hooks.words_of.call_all(row) == [["Rude", "Rude night", "Rude!"]]
    hooks.erasing_words.call_all(row)
    ok(club.owner.delete(f"{season.path}/events/1"))
    for path in (season.path, f"{season.path}/calendar.ics", season.enter().path):
        assert b"Rude" not in club.owner.get(path).content
    assert season.view()["name"] == "Unnamed season"


def events_in(answer):
    assert answer["Content-Type"] == "text/calendar; charset=utf-8", answer.content
    assert all(len(line) <= 75 and line.decode() for line in answer.content.splitlines())
    text = answer.content.decode().replace("\r\n ", "")
    found = re.findall("BEGIN:VEVENT\r\n(.*?)\r\nEND:VEVENT", text, re.DOTALL)
    events = [dict(line.split(":", 1) for line in each.split("\r\n")) for each in found]
    return {event["UID"]: event for event in events}


def test_a_calendar_follows_moves_and_cancellations_under_the_same_ids(club, members, anyone):
    season = Season(club, events=3, name=f"A;B,C\\ {'骰' * 40}")
    you = season.view(members[1])["you"]
    before = events_in(anyone.get(you["calendar_url"]))
    one, two, three = before
    assert before[one]["SUMMARY"] == rf"A\;B\,C\\ {'骰' * 40} #1"
    ok(club.owner.patch(season.enter().path, {"starts_at": f"{in_days(4)}Z"}))
    ok(club.owner.delete(f"{season.path}/events/2"))
    after = events_in(anyone.get(you["club_calendar_url"]))
    assert after[one]["DTSTART"] == re.sub("[-:]", "", f"{in_days(4)}Z")
    assert [(after[uid]["STATUS"], after[uid]["SEQUENCE"]) for uid in (one, two, three)] == [
        *(("CONFIRMED", "1"), ("CANCELLED", "1"), ("CONFIRMED", "0"))
    ]


def test_a_calendars_address_opens_one_club_and_dies_with_the_membership(club, members, anyone):
    season, other = Season(club), Season(Club(members[0]))
    url = season.view(members[1])["you"]["calendar_url"]
    for wrong in (url.replace(season.id, other.id), f"{url[:-32]}{'0' * 32}", url.split("?")[0]):
        refused(anyone.get(wrong), 404, "not_found")
    assert anyone.get(url, headers={"Accept": "text/calendar"}).status_code == 200
    ok(club.leave(members[1]))
    ok(club.join(members[1]))
    refused(anyone.get(url), 404, "not_found")
