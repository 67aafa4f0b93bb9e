"""Hints: against bots alone, and from your own hand alone."""

import pytest

from games.engine.rules import MAX_SEATS
from games.models import Round
from players.models import Player as Account
from players.services import tokens
from tests.support.clients import Game, Player, ok, refused
from tests.support.secrecy import Viewer, compare
from tests.support.tournaments import Event


def against_bots(player, clock, *others, bots=1, **setup):
    """A game in which the bots have moved, and a person is to."""
    game = Game(player, *others, max_seats=1 + len(others) + bots, **setup)
    for _ in range(bots):
        ok(player.post(f"{game.path}/bots", {"level": "normal"}))
    clock.skip(seconds=0)
    return game


def test_a_hint_gives_the_odds_of_every_legal_bid_and_a_move_that_can_be_sent(ann, clock):
    game = against_bots(ann, clock, bots=MAX_SEATS - 1)
    view, hint = game.view(), ok(ann.get(f"{game.path}/hint"))
    assert view["you"]["hints"]
    assert hint["turn"] == view["turn"]["number"]
    assert [(bid["face"], bid["quantity"]) for bid in hint["bids"]] == [
        (span["face"], quantity)
        for span in view["you"]["legal"]["bids"]
        for quantity in range(span["min"], span["max"] + 1)
    ]
    shares = [each["probability"] for each in hint["advice"]]
    assert shares == sorted(shares, reverse=True)
    assert sum(shares) == pytest.approx(1, abs=1e-4)
    assert game.view() == view
    ok(game.move(hint["advice"][0]["move"], ann))


def test_the_odds_are_those_of_the_unseen_dice(ann, clock):
    game = against_bots(ann, clock, rules={"preset": "perudo"})
    row = Round.objects.get(game=game.id, ended_at=None)
    row.bids.all().delete()
    assert ok(ann.get(f"{game.path}/hint"))["odds"] is None
    row.bids.create(number=1, seat=1, quantity=2, face=4, auto=False, at=clock.now())
    row.hands[0] = [1, 2, 3, 5, 6]
    row.save()
    hint = ok(ann.get(f"{game.path}/hint"))
    assert hint["odds"] == pytest.approx(1 - (2 / 3) ** 5)
    assert hint["exact_odds"] == pytest.approx(5 * (1 / 3) * (2 / 3) ** 4)
    odds = {(bid["quantity"], bid["face"]): bid["odds"] for bid in hint["bids"]}
    assert (odds[1, 1], odds[2, 5], odds[8, 5]) == (1, 1, 0)
    assert odds[2, 1] == pytest.approx(1 - (5 / 6) ** 5)


@pytest.mark.parametrize("preset", ["dudo", "dahua", "boxed"])
def test_a_hint_lists_the_moves_of_each_preset(ann, clock, preset):
    game = against_bots(ann, clock, bots=2, rules={"preset": preset})
    # Where a person may speak out of turn, a bot waits a moment before it moves.
    for _ in range(20):
        if game.view()["you"]["legal"]:
            break
        clock.skip(seconds=3)
    legal, hint = game.view()["you"]["legal"], ok(ann.get(f"{game.path}/hint"))
    assert bool(hint["pure_bids"]) == bool(legal["pure_bids"])
    assert (hint["pass_odds"] is not None) == legal["pass"]
    assert (hint["call_odds"] is not None) == legal["call"]
    assert all(("reroll" in bid) == legal["show"] for bid in hint["bids"])
    ok(game.move(hint["advice"][0]["move"], ann))


def test_a_hint_does_not_change_with_the_bots_dice(ann, clock):
    game = against_bots(ann, clock, bots=2)
    statuses, leaks = compare(game, Viewer(ann), only="/hint")
    assert 200 in statuses
    assert leaks == []


def test_there_is_none_with_another_person_at_the_table_even_one_who_has_resigned(ann, bo, clock):
    game = against_bots(ann, clock, bo)
    refused(game.mover.get(f"{game.path}/hint"), 403, "forbidden")
    ok(game.resign(bo))
    clock.skip(seconds=0)
    assert game.view()["you"]["legal"]
    assert not game.view()["you"]["hints"]
    refused(ann.get(f"{game.path}/hint"), 403, "forbidden")


def test_there_is_none_at_a_tournaments_table_of_bots(ann, bo, clock):
    event = Event(bo, [ann], table_size=2)
    ok(event.order("bots", {"level": "easy"}))
    (table,) = event.start().tables()
    clock.skip(seconds=0)
    assert not table.view(ann)["you"]["hints"]
    assert "tournament" in refused(ann.get(f"{table.path}/hint"), 403, "forbidden")["detail"]


def test_only_the_player_gets_one_and_only_with_a_token_that_can_play(ann, bo, anyone, clock):
    game = against_bots(ann, clock, visibility="public")
    refused(anyone.get(f"{game.path}/hint"), 401, "not_authenticated")
    refused(bo.get(f"{game.path}/hint"), 403, "not_a_player")
    _, token = tokens.issue(player=Account.objects.get(id=ann.id), name="board", scopes=["read"])
    refused(Player(token=token).get(f"{game.path}/hint"), 403, "insufficient_scope")
    refused(bo.get(f"{against_bots(ann, clock).path}/hint"), 404, "not_found")


def test_a_hint_is_for_your_own_turn(ann, clock):
    refused(ann.get(f"{Game(ann).path}/hint"), 409, "game_not_active")
    game = against_bots(ann, clock)
    ok(game.bid(10, 6, ann))
    refused(ann.get(f"{game.path}/hint"), 409, "not_your_turn")
    ok(game.resign(ann))
    refused(ann.get(f"{game.path}/hint"), 409, "game_not_active")
