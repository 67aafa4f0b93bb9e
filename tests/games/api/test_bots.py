"""Bots at the table."""

import pytest

from games.bots.levels import LEVELS
from games.services import bots
from tests.support.clients import Game, ok, refused


def add_bot(game, level="normal", **options):
    return game.players[0].post(f"{game.path}/bots", {"level": level}, **options)


def test_bots_are_marked_and_the_last_one_starts_the_game(ann):
    game = Game(ann, max_seats=10)
    for _ in range(9):
        view = ok(add_bot(game, " EASY "))
    assert view["status"] == "active"
    assert [(s["player"]["kind"], s["bot_level"]) for s in view["seats"]] == [
        ("person", None),
        *[("bot", "easy")] * 9,
    ]
    assert len({seat["player"]["id"] for seat in view["seats"]}) == 10
    refused(add_bot(game), 409, "game_not_open")


def test_only_the_host_seats_a_bot_of_a_known_level(ann, bo):
    game = Game(ann, bo, max_seats=4)
    refused(bo.post(f"{game.path}/bots", {"level": "easy"}), 403, "not_host")
    assert "level" in refused(add_bot(game, "brutal"), 400, "invalid_request")["errors"]


def test_a_retry_seats_one_bot(ann):
    game = Game(ann, max_seats=4)
    ok(add_bot(game, key="once"))
    assert len(ok(add_bot(game, key="once"))["seats"]) == 2


def test_a_table_with_only_bots_left_is_cancelled(ann):
    game = Game(ann, max_seats=4)
    ok(add_bot(game))
    assert ok(ann.post(f"{game.path}/leave"))["status"] == "cancelled"


@pytest.mark.parametrize("preset", ["classic", "common", "perudo"])
def test_bots_finish_a_game_in_which_no_person_is_left(ann, clock, preset):
    game = Game(ann, max_seats=1 + len(LEVELS), rules={"preset": preset, "dice": 2})
    for level in LEVELS:
        ok(add_bot(game, level))
    ok(game.resign(ann))
    while clock.skip(seconds=0):
        pass
    assert game.view()["status"] == "finished"
    assert not game.events("turn_missed")


def test_a_bot_that_fails_does_not_hang_the_game(ann, clock, monkeypatch):
    monkeypatch.setattr(bots, "LEVELS", {"hard": lambda view, chance: 1 / 0})
    game = Game(ann)
    if ok(add_bot(game, "hard"))["turn"]["seat"] == 0:
        ok(game.bid(1, 2, ann))
    turn = game.view()["turn"]["number"]
    clock.skip(seconds=0)
    assert game.view()["turn"]["number"] > turn


def test_the_rule_book_lists_every_level_that_can_be_seated(anyone):
    listed = ok(anyone.get("/rules"))["bots"]
    assert [each["level"] for each in listed] == list(LEVELS)
