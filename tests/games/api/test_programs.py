"""Accounts that declare themselves programs, and the tables and queues that keep them apart."""

import pytest

from games.services import matchmaking, tables
from liarsdice_server.problems import Problem
from players import models
from tests.support.clients import PASSWORD, Game, Player, ok, refused


def declare(player):
    return player.patch("/me", {"automated": True})


def program(name):
    player = Player.registered(name)
    ok(declare(player))
    return player


@pytest.fixture
def hal(db):
    return program("hal")


def board(player, query=""):
    return [row["player"]["username"] for row in player.everything(f"/leaderboard{query}")]


def test_declaring_is_for_good_and_shows_on_every_card(ann, hal, anyone):
    assert ok(ann.patch("/me", {"automated": False}))["automated"] is False
    assert ok(declare(hal))["automated"] is True
    refused(hal.patch("/me", {"automated": False}), 403, "forbidden")
    assert ok(anyone.get(f"/players/{hal.id}"))["automated"] is True
    game = Game(ann, max_seats=2)
    assert ok(ann.post(f"{game.path}/invitations", {"username": "hal"}), 201)["player"]["automated"]
    ok(game.join(hal))
    for shown in (game.view(), *ann.everything("/me/games")):
        assert [seat["player"]["automated"] for seat in shown["seats"]] == [False, True]


def test_a_narrow_token_cannot_brand_its_owner_without_the_password(ann):
    made = ann.post("/tokens", {"username": "ann", "password": PASSWORD, "scopes": ["account"]})
    narrow = Player(token=ok(made, 201)["token"])
    refused(declare(narrow), 400, "invalid_request")
    assert ok(narrow.patch("/me", {"automated": True, "current_password": PASSWORD}))["automated"]


def test_programs_are_rated_among_themselves_on_a_board_of_their_own(ann, bo, hal):
    mixed = Game(ann, hal, rated=True)
    assert ok(mixed.resign(hal))["unrated_because"] == "program"
    assert board(ann) == board(ann, "?automated=true") == []
    ok(Game(ann, bo, rated=True).resign(bo))
    ok(Game(hal, program("eve"), rated=True).resign(hal))
    assert (board(ann), board(ann, "?automated=true")) == (["ann", "bo"], ["eve", "hal"])


def test_declaring_is_no_way_out_of_a_rated_loss(ann, bo):
    game = Game(ann, bo, rated=True)
    assert game.id in refused(declare(bo), 403, "forbidden")["detail"]
    ok(game.resign(bo))
    ok(declare(bo))
    assert game.view()["rated"]
    assert (board(ann), board(ann, "?automated=true")) == (["ann"], ["bo"])


def test_a_standing_won_against_people_does_not_establish_a_program(ann, hal):
    for name in ("p1", "p2", "p3", "p4", "p5"):
        other = Player.registered(name)
        for _ in range(2):
            ok(Game(ann, other, rated=True).resign(other))
    assert ok(ann.get(f"/players/{ann.id}"))["established"]
    ok(declare(ann))
    ok(Game(ann, hal, rated=True).resign(hal))
    assert not ok(ann.get(f"/players/{ann.id}"))["established"]


def test_quick_match_pairs_a_program_only_with_another(ann, bo, cy, hal):
    def queue(player):
        return ok(player.post("/matchmaking"), 201)

    early = queue(bo)
    ok(declare(bo))
    assert queue(ann)["game_id"] is None
    matchmaking.match_all()
    assert ok(bo.get(f"/matchmaking/{early['id']}"))["status"] == "waiting"
    for player, table in ((hal, {"bo", "hal"}), (cy, {"ann", "cy"})):
        ticket = queue(player)
        assert ticket["game"] == ticket["game_id"]
        view = ok(player.get(f"/games/{ticket['game_id']}"))
        assert {seat["player"]["username"] for seat in view["seats"]} == table
        assert (view["rated"], view["allow_programs"]) == (True, player is hal)


def test_a_table_that_bars_programs_does_so_at_every_door(ann, hal):
    game = Game(ann, allow_programs=False, visibility="public")
    offer = game.view(hal)["offer"]
    assert not offer["can_join"]
    assert offer["refusal_reason"] == {"reason": "table_bars_programs", "values": {}}
    refused(game.join(hal), 403, "forbidden")
    refused(ann.post(f"{game.path}/invitations", {"username": "hal"}), 403, "forbidden")
    held = ann.post("/games", {"allow_programs": False, "reserve": ["hal"]})
    assert refused(held, 403, "forbidden")["refused"] == ["hal"]
    refused(hal.post("/games", {"allow_programs": False}), 403, "forbidden")
    ok(hal.post("/games", {"allow_programs": False, "sit": False}), 201)


def test_nobody_declares_after_sitting_down_or_while_doing_so(ann, bo):
    game = Game(ann, bo, max_seats=3, allow_programs=False)
    refused(declare(bo), 403, "forbidden")
    ok(bo.post(f"{game.path}/leave"))
    as_signed_in = models.Player.objects.get(id=bo.id)
    ok(declare(bo))
    with pytest.raises(Problem, match="people only"):
        tables.join(game_id=game.id, player=as_signed_in, invite_code=game.code)


def test_declaring_frees_a_seat_that_was_held_for_a_person(ann, bo, cy):
    game = Game(ann, allow_programs=False, reserve=["bo"])
    ok(declare(bo))
    assert bo.everything("/me/invitations") == []
    assert ok(game.join(cy))["status"] == "active"


def test_a_rematch_keeps_the_bar(ann, bo, cy):
    game = Game(ann, bo, cy, allow_programs=False)
    ok(game.resign(cy))
    ok(declare(cy))
    ok(game.resign(bo))
    refused(cy.post(f"{game.path}/rematch"), 403, "forbidden")
    again = ok(ann.post(f"{game.path}/rematch"))
    assert (again["allow_programs"], again["max_seats"]) == (False, 2)
    refused(cy.post(f"{game.path}/rematch"), 403, "forbidden")
    assert cy.everything("/me/invitations") == []


def test_an_organiser_bars_programs_from_entry_to_table(ann, bo, cy, hal):
    plan = {"name": "People", "visibility": "public", "allow_programs": False}
    path = f"/tournaments/{ok(hal.post('/tournaments', plan), 201)['id']}"
    refused(hal.post(f"{path}/join"), 403, "forbidden")
    program("eve")
    sent = ok(hal.post(f"{path}/invitations", {"usernames": ["eve", "cy"]}))
    assert (sent["refused"], sent["invited"]) == (["eve"], ["cy"])
    ok(declare(cy))
    assert cy.everything("/me/tournaments") == []
    for player in (ann, bo):
        ok(player.post(f"{path}/join"))
    refused(declare(bo), 403, "forbidden")
    ok(hal.post(f"{path}/start"))
    assert [game["allow_programs"] for game in ann.everything("/me/games")] == [False]
