"""Which games are rated, and what a player cannot do to bend that."""

import hashlib

import pytest

from games.models import Game as GameRow
from games.services import matchmaking
from games.verify.export import verify
from games.verify.faults import Wrong
from tests.support.clients import Game, Player, ok, refused
from tests.support.matches import all_move, existing, queue, quick_match


@pytest.fixture(autouse=True)
def matched_whatever_their_skill(monkeypatch):
    monkeypatch.setattr(matchmaking, "FIRST_WINDOW", 10_000)


def rated_game(winner, *losers):
    game = Game(winner, *losers, rated=True)
    return [ok(game.resign(loser)) for loser in losers][-1]


def changes(view):
    return {seat["player"]["id"]: seat["rating_change"] for seat in view["seats"]}


def board(viewer, query=""):
    return [
        (r["player"]["id"], r["established"]) for r in viewer.everything(f"/leaderboard{query}")
    ]


def test_leaving_before_a_move_is_a_loss_and_everyone_is_rated(ann, bo, cy):
    game = quick_match(ann, bo, cy)
    assert set(changes(ok(game.resign(cy))).values()) == {None}
    view = game.finish()
    assert (view["rated"], view["unrated_because"]) == (True, None)
    for player in game.players:
        (step,) = player.everything(f"/players/{player.id}/ratings")
        assert changes(view)[player.id] == step["change"]
    assert min(changes(view), key=changes(view).get) == cy.id


def test_a_table_says_why_it_is_unrated_as_its_seats_change(ann, bo, anyone):
    assert Game(ann).view()["unrated_because"] == "not_asked"
    game, guest = (
        Game(ann, rated=True, max_seats=3),
        Player().signed_in(ok(anyone.post("/guests"), 201)),
    )
    assert game.view()["rated"]
    assert ok(game.join(guest))["unrated_because"] == "guest"
    assert ok(guest.post(f"{game.path}/leave"))["rated"]
    assert ok(ann.post(f"{game.path}/bots"))["unrated_because"] == "bot"
    assert ok(ann.delete(f"{game.path}/seats/1"))["rated"]
    assert ok(ann.post(f"{game.path}/leave"))["unrated_because"] == "cancelled"


def test_three_games_a_day_count_between_two_players_whoever_else_sits_in(ann, bo, cy, clock):
    assert [rated_game(ann, bo)["rated"] for _ in range(3)] == [True] * 3
    fourth = quick_match(ann, bo)
    assert fourth.view()["unrated_because"] == "same_opponents"
    assert set(changes(ok(all_move(fourth).resign(bo))).values()) == {None}
    assert rated_game(ann, bo, cy)["unrated_because"] == "same_opponents"
    assert rated_game(ann, cy)["rated"]
    clock.skip(hours=25)
    assert rated_game(ann, bo)["rated"]


def test_games_that_are_still_going_count_towards_the_three(ann, bo):
    games = [Game(ann, bo, rated=True) for _ in range(5)]
    assert [game.view()["rated"] for game in games] == [True] * 3 + [False] * 2
    # As if all five had started in one instant, each unseen by the others.
    GameRow.objects.update(rated=True)
    assert [ok(game.resign(bo))["rated"] for game in games[::-1]] == [False] * 2 + [True] * 3


def test_the_established_rank_first_and_need_five_opponents(ann, bo, cy, clock):
    for _ in range(4):
        clock.skip(hours=25)
        for _ in range(3):
            rated_game(ann, bo)
    others = [Player.registered() for _ in range(5)]
    for other in others * 2:
        assert (cy.id, True) not in board(cy)
        rated_game(other, cy)
    assert board(cy)[:2] == [(cy.id, True), (ann.id, False)]
    assert board(cy, "?established=true") == [(cy.id, True)]
    assert board(cy, "?limit=1") == board(cy)


def test_a_rematch_of_a_rated_game_is_rated(ann, bo):
    old = rated_game(ann, bo)
    assert ok(bo.post(f"/games/{old['id']}/rematch"))["rated"]


def test_repeated_no_shows_earn_a_growing_wait(ann, bo, clock):
    waits = []
    for _ in range(4):
        ok(quick_match(ann, bo).resign(ann))
        answer = ann.post("/matchmaking", {"max_seats": 9})
        waits.append(round(int(answer.headers.get("Retry-After", 0)) / 60))
        clock.skip(minutes=waits[-1], seconds=1)
    assert waits == [0, 5, 15, 45]
    assert "without making a move" in refused(answer, 429, "rate_limited")["detail"]
    assert queue(bo)["status"] == "waiting"


def test_a_ticket_from_before_the_wait_is_not_matched_during_it(ann, bo, cy, clock):
    earlier = queue(ann, rules="perudo")
    for _ in range(2):
        ok(quick_match(ann, bo).resign(ann))
    assert queue(cy, rules="perudo")["status"] == "waiting"
    clock.skip(minutes=6)
    matchmaking.match_all()
    assert ok(ann.get(f"/matchmaking/{earlier['id']}"))["status"] == "matched"


def test_letting_a_match_time_out_unplayed_is_a_no_show(ann, bo, clock):
    games = [quick_match(ann, bo, turn_seconds=60) for _ in range(2)]
    while any(game.view()["status"] == "active" for game in games):
        clock.skip(seconds=61)
    assert {game.view()["unrated_because"] for game in games} == {"cancelled"}
    refused(ann.post("/matchmaking"), 429, "rate_limited")


def test_resigning_after_a_move_or_at_a_made_table_is_no_no_show(ann, bo):
    for _ in range(2):
        ok(all_move(quick_match(ann, bo)).resign(ann))
        ok(Game(ann, bo).resign(ann))
    queue(ann)


@pytest.mark.parametrize("agreed", [(), (True, False), (True, True)])
def test_a_vacation_pauses_a_quick_match_only_if_all_agreed(ann, bo, agreed):
    asked = [{"allow_vacation": each} for each in agreed] or [{}, {}]
    queue(ann, **asked[0])
    game = existing(queue(bo, **asked[1])["game"], ann, bo)
    ok(game.mover.put("/me/vacation", {"days": 5}))
    assert (game.view()["turn"]["deadline"] is None) == (agreed == (True, True))


def test_a_quick_match_uses_a_seed_fixed_before_the_last_entropy(ann, bo):
    seeds = set()
    for _ in range(2):
        queue(ann, entropy="A1")
        (promised,) = {ok(bo.post("/matchmaking/commitment"))["commitment"] for _ in range(2)}
        ticket = queue(bo, entropy="b2")
        game = existing(ticket["game"], ann, bo)
        assert ticket["commitment"] == game.view()["fairness"]["commitment"] == promised
        exported = [bo.get(path).content.decode() for path in ("/me/export", "/matchmaking")]
        ok(all_move(game).resign(bo))
        export = ok(bo.get(f"{game.path}/export"))
        verify(export, commitment=promised, entropies=["a1", "b2"])
        seeds.add(seed := export["fairness"]["seed"])
        assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() == promised
        assert not any(seed in text for text in exported)
    assert len(seeds) == 2


def test_quick_matches_and_rematches_draw_their_seats_by_lot(ann, bo):
    first_in_match, first_in_rematch = set(), set()
    for _ in range(40):
        game = all_move(quick_match(ann, bo))
        first_in_match.add(ok(game.resign(bo))["seats"][0]["player"]["id"])
        ok(ann.post(f"{game.path}/rematch", {"entropy": "a1"}))
        view = ok(bo.post(f"{game.path}/rematch", {"entropy": "b2"}))
        ids = [seat["player"]["id"] for seat in view["seats"]]
        first_in_rematch.add(ids[0])
        assert ids[view["host"]] == ann.id
        assert dict(zip(ids, view["fairness"]["entropy"], strict=True))[bo.id] == "b2"
        ok(existing(view["id"], ann, bo).resign(bo))
        verify(ok(ann.get(f"/games/{view['id']}/export")))
        if len(first_in_match) == len(first_in_rematch) == 2:
            break
    assert first_in_match == first_in_rematch == {ann.id, bo.id}


def test_an_export_whose_seats_are_not_the_seeds_fails(ann, bo):
    game = quick_match(ann, bo)
    ok(game.resign(bo))
    export = ok(ann.get(f"{game.path}/export"))
    created, joined = (event["data"] for event in export["events"][:2])
    created["player_id"], joined["player_id"] = joined["player_id"], created["player_id"]
    with pytest.raises(Wrong, match="seats that the seed draws"):
        verify(export)
