"""Filters on lists of games, head-to-head records, and the totals kept behind them."""

from datetime import UTC, datetime

import pytest

from games import models
from games.api.filters import GameFilters
from games.services import careers
from tests.support.clients import Game, Player, ok, refused

pytestmark = pytest.mark.sqlite

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


def beaten(winner, *losers, ended=None, **setup):
    """The first loser comes last."""
    game = Game(winner, *losers, **setup)
    for loser in losers:
        ok(game.resign(loser))
    if ended:
        models.Game.objects.filter(id=game.id).update(ended_at=ended)
        models.Seat.objects.filter(game=game.id).update(game_ended_at=ended)
    return game.id


def ids(reader, path):
    return [game["id"] for game in reader.everything(path)]


def test_filters_narrow_a_list_through_all_its_pages(ann, bo, cy, anyone):
    public = {"visibility": "public"}
    old = beaten(ann, bo, ended=NOON.replace(month=2), **public)
    rated = beaten(ann, cy, ended=NOON, rated=True, **public)
    perudo = beaten(bo, ann, ended=NOON.replace(month=4), rules="perudo", **public)
    live = Game(ann, bo, **public).id
    for query, wanted in {
        f"opponent={bo.id}": [live, perudo, old],
        "opponent=%20@BO": [live, perudo, old],
        "opponent=ann": [],
        "preset=Perudo": [perudo],
        "rated=true": [rated],
        "rated=0&opponent=bo&preset=classic": [live, old],
        "ended_after=2026-03-01": [perudo, rated],
        "ended_after=2026-03-01T12:00:00Z": [perudo],
        "ended_before=2026-03-01T13:30+01:00": [rated, old],
        "ended_before=9999-12-31": [perudo, rated, old],
        "ended_after=2026-02-02&ended_before=2026-03-02&status=finished": [rated],
    }.items():
        assert ids(ann, f"/me/games?limit=1&{query}") == wanted, query
        assert ids(anyone, f"/players/{ann.id}/games?limit=2&{query}") == wanted, query


def test_a_bot_is_an_opponent_by_name_and_a_manager_can_filter_too(ann, bo):
    game = Game(ann)
    ok(ann.post(f"{game.path}/bots", {"level": "easy"}))
    assert ids(ann, "/me/games?opponent=easy+BOT+1") == [game.id]
    managed, _ = Game(ann, sit=False), Game(ann, sit=False)
    ok(managed.join(bo))
    assert ids(ann, "/me/games?role=manager&opponent=bo") == [managed.id]


@pytest.mark.parametrize(
    "typed",
    [
        "2026-03-01T12:00:00Z",
        "2026-3-1 12:00",
        "2026/03/01 12:00:00 UTC",
        "2026-03-01T13:00:00 01:00",
        "2026-03-01t17:30:00.000 0530",
        "2026-03-01 7:00 -05",
        '"2026-03-01 12:00:00+00"',
        "20260301T120000Z",
        "1772366400",
        "1772366400000",
    ],
)
def test_a_time_is_read_as_people_write_it(typed):
    assert GameFilters.parse({"ended_after": typed}).ended_after == NOON


def test_a_filter_that_cannot_be_read_is_refused_by_name(ann):
    for name, value in (
        ("opponent", "nobody"),
        ("ended_after", "01/02/2026"),
        ("ended_after", "2026-02-30"),
        ("ended_before", "0001-01-01T00:00+05:00"),
        ("rated", "maybe"),
    ):
        problem = refused(ann.get(f"/me/games?{name}={value}"), 400, "invalid_request")
        assert list(problem["errors"]) == [name]


def record(reader, player, other):
    return tuple(ok(reader.get(f"/players/{player.id}/versus/{other.id}")).values())


def test_a_head_to_head_counts_only_what_its_reader_may_see(ann, bo, cy, anyone):
    manager, stranger = Player.registered(), Player.registered()
    beaten(ann, bo, visibility="public")
    beaten(ann, bo)
    beaten(cy, ann, bo)
    beaten(ann, cy)
    Game(ann, bo, visibility="public")
    managed = Game(manager, sit=False)
    for player in (ann, bo):
        ok(managed.join(player))
    ok(managed.resign(ann))
    for _ in ("before counting", "after"):
        assert record(ann, ann, bo) == record(bo, ann, bo) == (4, 2, 2)
        assert record(anyone, ann, bo) == record(stranger, ann, bo) == (1, 1, 0)
        assert record(anyone, bo, ann) == (1, 0, 1)
        assert record(cy, ann, bo) == record(manager, ann, bo) == (2, 1, 1)
        assert record(ann, ann, ann) == (0, 0, 0)
        careers.count_ended_seats()
    refused(ann.get(f"/players/{ann.id}/versus/nobody"), 404, "not_found")


def test_a_private_tournaments_games_count_for_those_who_may_watch_them(ann, bo, cy, anyone):
    made = ok(cy.post("/tournaments", {"name": "Ours", "rounds": 1}), 201)
    for player in (ann, bo):
        ok(player.post(f"/tournaments/{made['id']}/join", {"invite_code": made["invite_code"]}))
    ok(cy.post(f"/tournaments/{made['id']}/start"))
    ok(bo.post(f"/games/{ids(bo, '/me/games')[0]}/moves", {"type": "resign"}))
    assert (record(cy, ann, bo), record(anyone, ann, bo)) == ((1, 1, 0), (0, 0, 0))


def test_kept_totals_change_no_answer_however_the_counting_is_split(ann, bo, monkeypatch):
    def answers():
        return [ok(p.get(f"/players/{p.id}"))["stats"] for p in (ann, bo)], record(ann, ann, bo)

    monkeypatch.setattr(careers, "BATCH", 1)
    for played in (1, 2):
        Game(ann, bo, rules={"dice": 1}).finish()
        live = Game(ann, bo)
        ok(live.bid(1, 2))
        ok(live.call())
        before = answers()
        assert before[0][0]["games"] == before[1][0] == played
        while models.Seat.objects.filter(counted=False, game__status="finished").exists():
            careers.count_ended_seats(seconds=0)
            assert answers() == before
    assert [career.games for career in models.Career.objects.all()] == [2, 2]
