"""Nothing that a player can do makes a game's record, or the bots' work, grow without end."""

from games.services import tables
from games.verify.export import verify
from tests.support.clients import Game, ok, refused


def test_vacations_begin_five_times_a_day_and_can_always_be_ended(game, limited):
    mover = game.mover
    for _ in range(5):
        ok(mover.delete("/me/vacation"))
        ok(mover.put("/me/vacation", {"days": 1}))
    ok(mover.put("/me/vacation", {"days": 2}))
    ok(mover.delete("/me/vacation"))
    refused(mover.put("/me/vacation", {"days": 1}), 429, "rate_limited")
    assert len(game.events("clock_paused")) == 5


def test_one_player_changes_a_table_twenty_times_a_day(ann, bo, cy, limited):
    game = Game(ann, max_seats=4)
    for _ in range(10):
        ok(game.join(bo))
        for _ in range(2):
            ok(bo.put(f"{game.path}/entropy", {"entropy": "ab"}))
        ok(bo.post(f"{game.path}/leave"))
    refused(game.join(bo), 429, "rate_limited")
    ok(game.join(cy))


def test_a_table_whose_log_is_full_can_still_be_left_or_started(ann, bo, cy, monkeypatch):
    monkeypatch.setattr(tables, "MOST_SEATING_EVENTS", 4)
    game = Game(ann, bo, cy, max_seats=5)
    ok(ann.post(f"{game.path}/bots"))
    refused(ann.post(f"{game.path}/bots"), 409, "quota_reached")
    refused(bo.put(f"{game.path}/entropy", {"entropy": "ab"}), 409, "quota_reached")
    ok(cy.post(f"{game.path}/leave"))
    refused(game.join(cy), 409, "quota_reached")
    ok(ann.post(f"{game.path}/start"))


def test_bots_play_on_in_three_of_a_players_games_at_once(ann):
    games = [Game(ann, max_seats=3) for _ in range(5)]
    for game in games * 2:
        ok(ann.post(f"{game.path}/bots", {"level": "easy"}))
    assert [ok(game.resign(ann))["status"] for game in games] == ["active"] * 3 + ["cancelled"] * 2
    assert games[-1].events()[-1]["data"] == {"reason": "deserted"}
    assert verify(ok(ann.get(f"{games[-1].path}/export"))).winner is None
