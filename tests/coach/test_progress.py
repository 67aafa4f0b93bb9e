"""A player's own progress, through the API."""

import pytest

from coach.selectors import progress
from games.models import Review, Seat
from games.services import deadlines
from tests.support.clients import Game, ok, refused
from tests.support.reviews import lost_by_a_bluff, review_of

pytestmark = pytest.mark.sqlite


def progress_of(player, **options):
    return ok(player.get("/me/progress", **options))


def test_a_newcomer_has_nothing_and_a_stranger_is_refused(ann, anyone):
    found = progress_of(ann)
    assert (found["games"], found["trend"], found["habits"], found["bots"]) == (0, [], [], [])
    assert (found["unreviewed"], found["puzzles"]["tried"]) == ([], 0)
    refused(anyone.get("/me/progress"), 401, "not_authenticated")


def test_a_game_is_offered_for_review_and_counts_once_it_has_one(ann, bo, cy):
    game = lost_by_a_bluff(ann, bo)
    assert progress_of(ann)["unreviewed"] == [game.id]
    ok(ann.get(f"{game.path}/review"), 202)
    found = progress_of(ann)
    assert (found["games"], found["unreviewed"], found["reviewing"]) == (0, [], 1)
    seats = review_of(game)["seats"]
    for player, seat in zip((ann, bo), seats, strict=True):
        found = progress_of(player)
        assert (found["games"], found["reviewing"], found["habits"]) == (1, 0, [])
        [point] = found["trend"]
        assert (point["game_id"], point["loss"]) == (game.id, seat["loss"])
        assert point["won"] == (player is bo)
    assert progress_of(cy)["games"] == 0


def test_a_habit_is_worded_for_its_reader_and_points_at_their_own_moves(ann, bo):
    games = [lost_by_a_bluff(ann, bo) for _ in range(10)]
    reviews = {game.id: review_of(game) for game in games}
    found = progress_of(ann, headers={"Accept-Language": "es"})
    assert [point["game_id"] for point in found["trend"]] == list(reviews)
    habit = next(each for each in found["habits"] if each["habit"] == "bluffs_badly")
    assert (habit["name"], len(habit["games"])) == ("Vas de farol en mal momento", 3)
    for example in habit["games"]:
        move = reviews[example["game_id"]]["moves"][example["move"]]
        assert (move["seat"], move["move"]["quantity"], move["loss"]) == (0, 2, example["loss"])


def test_nothing_comes_from_a_game_in_play_even_once_the_player_is_out(ann, bo):
    before = progress_of(ann)
    game = Game(ann, bo, max_seats=4)
    for _ in range(2):
        ok(ann.post(f"{game.path}/bots", {"level": "easy"}), 200)
    ok(game.resign(ann))
    assert progress_of(ann) == before


def test_a_game_counts_once_against_each_level_at_its_table(ann, bo):
    game = Game(ann, bo, max_seats=5, rules={"dice": 1})
    for level in ("easy", "easy", "hard"):
        ok(ann.post(f"{game.path}/bots", {"level": level}))
    ok(game.resign(ann))
    ok(game.resign(bo))
    while game.view()["status"] == "active":
        assert deadlines.sweep()
    lost = {"games": 1, "wins": 0, "losses": 1}
    assert progress_of(ann)["bots"] == [{"level": "easy"} | lost, {"level": "hard"} | lost]
    # As if she had come between the two easy bots, and above the hard one.
    for number, place in enumerate((2, 5, 1, 3, 4)):
        Seat.objects.filter(number=number).update(place=place, dice_count=int(place == 1))
    won = {"games": 1, "wins": 1, "losses": 0}
    assert progress_of(ann)["bots"] == [{"level": "easy"} | lost, {"level": "hard"} | won]


@pytest.mark.parametrize(("limit", "value"), [("GAMES", 2), ("REVIEWS", 2), ("MOVES", 25)])
def test_only_the_latest_are_read(
    ann, bo, monkeypatch, django_assert_max_num_queries, limit, value
):
    games = [lost_by_a_bluff(ann, bo) for _ in range(3)]
    for game in games:
        review_of(game)
    Review.objects.update(moves_done=10)
    monkeypatch.setattr(progress, f"MOST_{limit}", value)
    with django_assert_max_num_queries(7):
        trend = progress_of(ann)["trend"]
    assert [point["game_id"] for point in trend] == [game.id for game in games[1:]]
