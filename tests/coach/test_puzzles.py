"""The daily puzzle, the supply and a player's own mistakes, through the API."""

from datetime import timedelta
from functools import partial

import pytest

from coach.models import Attempt, Puzzle, SearchedGame, Solver
from coach.puzzles import making
from coach.selectors.figures import today
from coach.selectors.puzzles import end_of
from coach.services import supply
from games.services import pruning
from liarsdice_server.config.environment import Rate
from tests.support.clients import PASSWORD, Player, ok, refused
from tests.support.puzzles import RIGHT, WRONG, stock_puzzles, sure_call, with_a_blunder
from tests.support.races import at_once
from tests.support.reviews import review_of

MISTAKES = "/puzzles/next?from=mistakes"


def attempt(player, puzzle_id, move, **options):
    return player.post(f"/puzzles/{puzzle_id}/attempts", move, **options)


def figures(player, *names):
    shown = ok(player.get("/me/puzzles"))
    return [shown[name] for name in names]


def go_to(clock, moment):
    clock.ahead += moment - clock.now()


@pytest.fixture
def noon(clock):
    go_to(clock, end_of(today()) + timedelta(hours=12))
    return clock


@pytest.fixture
def blunder(ann, bo):
    """A reviewed game, the player who blundered in it, and the other."""
    game, blunderer = with_a_blunder(ann, bo)
    ok(game.resign(ann))
    review_of(game)
    return game, blunderer, bo if blunderer is ann else ann


@pytest.mark.sqlite
def test_everyone_gets_the_same_daily_puzzle_until_midnight_utc(noon, ann, anyone):
    daily = ok(ann.get("/puzzles/daily"))
    go_to(noon, end_of(today()) - timedelta(minutes=1))
    assert ok(anyone.get("/puzzles/daily")) == daily
    noon.ahead += timedelta(minutes=2)
    assert ok(anyone.get("/puzzles/daily"))["id"] != daily["id"]


def test_nothing_before_an_attempt_depends_on_the_answer(ann, bo):
    def asked():
        answers = [ann.get("/puzzles/daily"), ann.get("/puzzles/next"), ann.get("/me/export")]
        answers.append(attempt(ann, daily, {"type": "exact"}))
        return [(each.content, each.get("ETag")) for each in answers]

    daily = stock_puzzles()
    ok(attempt(bo, daily, RIGHT))
    before = asked()
    Puzzle.objects.update(answer={})
    assert asked() == before


def test_an_attempt_says_what_it_cost_and_why_in_the_readers_language(ann):
    daily = stock_puzzles()
    wrong = ok(attempt(ann, daily, WRONG))
    assert (wrong["solved"], wrong["counted"], wrong["solutions"]) == (False, True, [RIGHT])
    assert wrong["advice"] == [{"move": RIGHT, "probability": 1}]
    assert wrong["loss"] == pytest.approx(wrong["chance_before"] - wrong["chance_after"])
    assert wrong["loss"] > 0.2 and "A call was sure to win" in wrong["why"]
    kept = ok(ann.get("/puzzles/daily", headers={"Accept-Language": "es"}))["result"]
    assert (kept["move"], kept["why_reason"]) == (WRONG, wrong["why_reason"])
    assert kept["why"] != wrong["why"]


@pytest.mark.sqlite
def test_only_the_first_attempt_counts_and_a_retry_is_told_so(ann):
    daily = stock_puzzles()
    first = ok(attempt(ann, daily, WRONG, key="k"))
    assert ok(attempt(ann, daily, WRONG, key="k")) == first
    refused(attempt(ann, daily, RIGHT, key="k"), 422, "idempotency_key_reused")
    refused(attempt(ann, sure_call().id, RIGHT, key="k"), 422, "idempotency_key_reused")
    second = ok(attempt(ann, daily, RIGHT))
    assert (second["solved"], second["loss"], second["counted"]) == (True, 0, False)
    assert figures(ann, "tried", "solved", "streak") == [1, 0, 0]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_racing_attempts_count_once_for_each_puzzle():
    ann, ids = Player.registered(), [stock_puzzles(), sure_call().id] * 2
    racers = (partial(attempt, Player(token=ann.token), each, RIGHT) for each in ids)
    assert sum(ok(answer)["counted"] for answer in at_once(*racers)) == 2
    assert figures(ann, "tried", "solved", "streak") == [2, 2, 1]


def test_a_move_that_is_refused_costs_no_attempt(ann):
    daily = stock_puzzles()
    too_low = refused(attempt(ann, daily, WRONG | {"quantity": 1, "face": 2}), 422, "illegal_move")
    assert too_low["legal"] == ok(ann.get("/puzzles/daily"))["legal"]
    assert (
        refused(attempt(ann, daily, {"type": "exact"}), 422, "illegal_move")["reason"] == "no_exact"
    )
    for move in ({"type": "pass"}, WRONG | {"face": 10**100}, WRONG | {"show": [2]}):
        refused(attempt(ann, daily, move), 422, "illegal_move")
    for move in ({"type": "resign"}, {"type": "bid"}, {}):
        refused(attempt(ann, daily, move), 400, "invalid_request")
    assert ok(attempt(ann, daily, {"type": " Call "}))["counted"]


def test_a_streak_ends_with_a_failure_or_a_missed_day(noon, ann):
    streaks = []
    for move in (RIGHT, RIGHT, WRONG, RIGHT, None, None, RIGHT):
        if move:
            ok(attempt(ann, stock_puzzles(), move))
        streaks += figures(ann, "streak")
        noon.ahead += timedelta(days=1)
    assert streaks == [1, 2, 0, 1, 1, 0, 1]
    assert figures(ann, "best_streak") == [2]


def test_yesterdays_puzzle_counts_for_a_streak_only_just_after_midnight(noon, ann, bo):
    daily = stock_puzzles()
    go_to(noon, end_of(today()) + timedelta(minutes=5))
    assert ok(attempt(ann, daily, RIGHT))["puzzles"]["streak"] == 1
    assert ok(attempt(ann, stock_puzzles(), RIGHT))["puzzles"]["streak"] == 2
    noon.ahead += timedelta(hours=1)
    assert ok(attempt(bo, daily, RIGHT))["puzzles"]["streak"] == 0


def test_the_supply_is_shared_and_follows_a_guests_level(ann, anyone):
    guest = anyone.signed_in(ok(anyone.post("/guests"), 201))
    easy, harder = [str(sure_call().id) for _ in range(6)], str(sure_call(level=2).id)
    for expected in easy[:5]:
        assert [ok(guest.get("/puzzles/next"))["id"] for _ in range(2)] == [expected] * 2
        ok(attempt(guest, expected, RIGHT))
    assert ok(guest.get("/puzzles/next"))["id"] == harder
    assert ok(attempt(guest, harder, WRONG))["puzzles"]["level"] == 1
    ok(attempt(guest, ok(guest.get("/puzzles/next"))["id"], RIGHT))
    assert ok(guest.get("/puzzles/next"))["id"] not in (*easy, harder)
    assert ok(ann.get("/puzzles/next"))["id"] == easy[0]


def test_a_search_that_finds_nothing_in_time_says_to_try_again(ann, monkeypatch):
    monkeypatch.setattr(supply, "SEARCH_SECONDS", 0)
    monkeypatch.setattr(making, "clear_answer", lambda view: None)
    assert refused(ann.get("/puzzles/next"), 503, "unavailable")["reason"] == "puzzle_not_ready"


def test_attempts_and_searches_have_their_rates(ann, limited):
    limited.RATES |= {"puzzle_attempt": Rate(1, 3600), "puzzle_search": Rate(1, 3600)}
    ok(attempt(ann, sure_call().id, RIGHT))
    refused(attempt(ann, sure_call().id, RIGHT), 429, "rate_limited")
    assert [ann.get(MISTAKES).status_code for _ in range(2)] == [404, 429]


def test_no_mistake_is_drawn_from_a_game_in_play_or_one_not_reviewed(ann, bo):
    game, blunderer = with_a_blunder(ann, bo)
    for end in (lambda: None, lambda: ok(game.resign(ann))):
        end()
        assert refused(blunderer.get(MISTAKES), 404, "not_found")["reason"] == "no_reviewed_games"


def test_a_mistake_is_set_once_and_for_its_maker_alone(blunder, cy):
    game, blunderer, other = blunder
    puzzle = ok(blunderer.get(f"{MISTAKES}&game={game.id}"))
    assert (puzzle["game_id"], puzzle["dice_counts"]) == (game.id, [5, 5])
    assert [(bid["quantity"], bid["face"]) for bid in puzzle["bids"]] == [(10, 2)]
    hands = blunderer.everything(f"{game.path}/rounds")[0]["hands"]
    assert puzzle["dice"] == hands[puzzle["seat"]]["dice"]
    for stranger in (other, cy):
        refused(stranger.get(f"{MISTAKES}&game={game.id}"), 404, "not_found")
        for move in (RIGHT, {}):
            refused(attempt(stranger, puzzle["id"], move), 404, "not_found")
    assert ok(cy.get("/puzzles/next"))["id"] != puzzle["id"]
    assert ok(attempt(blunderer, puzzle["id"], RIGHT))["solved"]
    assert refused(blunderer.get(MISTAKES), 404, "not_found")["reason"] == "no_mistakes_left"


def test_practice_is_in_a_players_export_and_goes_with_their_account(blunder):
    game, blunderer, _ = blunder
    for puzzle_id in (ok(blunderer.get(MISTAKES))["id"], stock_puzzles()):
        ok(attempt(blunderer, puzzle_id, RIGHT))
    held = ok(blunderer.get("/me/export"))["puzzles"]
    assert (held["solved"], [each["move"] for each in held["attempts"]]) == (2, [RIGHT] * 2)
    assert [each["game_id"] for each in held["mistakes"]] == [game.id]
    ok(blunderer.delete("/me", {"password": PASSWORD}), 204)
    assert not any(model.objects.exists() for model in (Attempt, SearchedGame, Solver))
    assert not Puzzle.objects.exclude(game=None).exists()


def test_old_puzzles_and_attempts_go_but_figures_and_untried_mistakes_stay(blunder, clock):
    _, blunderer, _ = blunder
    mistake = ok(blunderer.get(MISTAKES))["id"]
    ok(attempt(blunderer, stock_puzzles(), RIGHT))
    clock.ahead += timedelta(days=38)
    assert pruning.prune()["puzzles"] == 2 and not Attempt.objects.exists()
    ok(attempt(blunderer, mistake, RIGHT))
    assert "mistakes" not in pruning.prune()
    clock.ahead += timedelta(days=38)
    assert pruning.prune()["mistakes"] == 1
    refused(blunderer.get(MISTAKES), 404, "not_found")
    assert figures(blunderer, "solved", "best_streak") == [2, 1]
