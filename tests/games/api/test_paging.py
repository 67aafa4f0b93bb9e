"""A paged list loses nothing, and repeats nothing, though its order changes between pages."""

from random import Random

import pytest
from django.db.models import F

from games.api import game_pages
from players.models import Rating
from tests.support.clients import Game, Player, ok

pytestmark = pytest.mark.sqlite


def walk(player, path, between_pages):
    rows = []
    while path:
        page = ok(player.get(path))
        rows += page["results"]
        path = page["next"]
        between_pages()
    return rows


@pytest.mark.parametrize("most_named", [200, 3])
@pytest.mark.parametrize("path", ["/me/games", "/players/{}/games"])
def test_games_that_move_or_end_between_pages_are_each_listed_once(
    ann, bo, clock, monkeypatch, path, most_named
):
    monkeypatch.setattr(game_pages, "MOST_NAMED", most_named)
    chance, games = Random(1), [Game(ann, bo, visibility="public") for _ in range(12)]
    for _ in range(3):
        ok(games.pop().resign(ann))
    clock.skip(hours=1)
    everything = sorted(game["id"] for game in ann.everything("/me/games"))

    def play():
        for game in chance.sample(games, 4):
            ok(game.call() if game.view()["round"]["bids"] else game.bid(1, 2))
        if len(games) > 5:
            ok(games.pop(chance.randrange(len(games))).resign(bo))

    listed = walk(ann, f"{path.format(ann.id)}?limit=2", play)
    assert sorted(game["id"] for game in listed) == everything and len(everything) == 12


def test_pages_of_a_list_at_rest_keep_its_order(ann, bo, clock):
    games = [Game(ann, bo, clock={"turn_seconds": 9000 - n}) for n in range(7)]
    for game in games[:4]:
        ok(game.resign(ann))
        clock.skip(seconds=45)
    assert ann.everything("/me/games?limit=1") == ok(ann.get("/me/games"))["results"]


@pytest.mark.parametrize("seed", [1, 2])
def test_players_who_rise_or_fall_between_pages_are_each_listed_once(anyone, seed):
    chance, players = Random(seed), [Player.registered() for _ in range(10)]

    def play(winner, loser):
        ok(Game(winner, loser, rated=True).resign(loser))

    for pair in zip(players[::2], players[1::2], strict=True):
        play(*pair)
    # One game from being established, and so from leaping to the top.
    Rating.objects.update(games=F("games") + 8)
    before = anyone.everything("/leaderboard")

    def shake():
        for _ in range(6):
            play(*chance.sample(players, 2))

    listed = walk(anyone, "/leaderboard?limit=2", shake)
    assert [row["player"] for row in listed] == [row["player"] for row in before]
    assert anyone.everything("/leaderboard?established=true")
