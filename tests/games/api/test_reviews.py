"""The review of an ended game: who gets it, what it holds, and how it is worked out."""

import subprocess
import sys
from datetime import timedelta

import pytest

from games.models import Review, ReviewPart
from games.review import verdicts
from games.selectors import health
from games.services import reviews
from liarsdice_server.config.environment import Rate
from tests.support.clients import Game, ok, refused
from tests.support.reviews import assert_adds_up, review_of

SHORT = {"dice": 3}


@pytest.fixture
def ended(ann, bo):
    game = Game(ann, bo, rules=SHORT)
    game.finish()
    return game


@pytest.fixture(autouse=True)
def job_has_time_to_finish(monkeypatch):
    monkeypatch.setattr(reviews, "RUN_SECONDS", 600)


@pytest.fixture
def round_by_round(monkeypatch):
    monkeypatch.setattr(reviews, "SLICE_SECONDS", 0)


def ask(game):
    return game.players[0].get(f"{game.path}/review")


def test_there_is_no_review_until_the_game_is_over(game):
    refused(ask(game), 409, "game_not_over")
    assert not Review.objects.exists()


def test_it_is_worked_out_off_the_request_path_once_and_kept(ended, monkeypatch):
    rounds = ended.view()["last_round"]["number"]
    for _ in range(2):
        waiting = ask(ended)
        assert ok(waiting, 202) == {"rounds": rounds, "rounds_done": 0}
        assert waiting.headers["Retry-After"] == "1"
    assert health.waiting_reviews().count() == 1
    reviews.review_games()
    review = ok(ask(ended))
    assert health.waiting_reviews().count() == 0
    assert not reviews.advance()
    assert not ReviewPart.objects.exists()
    assert ok(ask(ended)) == review
    assert [(each["round"], each["move"]["type"]) for each in review["moves"]] == [
        (number, kind) for number in range(1, rounds + 1) for kind in ("bid", "call")
    ]
    assert [each["round"] for each in review["chances"]] == list(range(1, rounds + 1))
    assert review["seats"][ended.view()["winner"]]["end"] == 1
    assert_adds_up(review)


def test_whoever_can_see_the_game_can_see_its_review(ended, cy, anyone):
    refused(cy.get(f"{ended.path}/review"), 404, "not_found")
    assert not Review.objects.exists()
    review = review_of(ended)
    refused(anyone.get(f"{ended.path}/review"), 404, "not_found")
    assert ok(anyone.get(f"{ended.path}/review?invite_code={ended.code}")) == review


def test_one_stored_review_says_why_in_each_readers_language(game):
    ok(game.bid(10, 2))
    ok(game.resign(game.mover))
    (english,) = review_of(game)["moves"]
    answer = game.players[0].get(f"{game.path}/review", headers={"Accept-Language": "es"})
    (spanish,) = ok(answer)["moves"]
    assert "other" in english["why"]
    assert "dados" in spanish["why"]
    assert spanish | {"why": english["why"]} == english
    assert "Accept-Language" in answer.headers["Vary"]


def test_a_table_that_never_started_has_an_empty_review(ann):
    game = Game(ann)
    ok(ann.post(f"{game.path}/leave"))
    ann.get(f"{game.path}/review?invite_code={game.code}")
    reviews.review_games()
    review = ok(ann.get(f"{game.path}/review?invite_code={game.code}"))
    assert review == {"moves": [], "chances": [], "seats": [], "moments": []}


def test_nobody_is_blamed_for_a_stand_ins_move_or_a_standing_orders_call(ann, bo, clock):
    game = Game(ann, bo, clock={"turn_seconds": 60})
    ok(game.waiter.put(f"{game.path}/standing-order", {"call_at": dict.fromkeys("23456", 1)}))
    clock.skip(seconds=61)
    ok(game.resign(ann))
    review = review_of(game)
    assert [(each["made_by"], each["loss"], each["grade"]) for each in review["moves"]] == [
        ("stand_in", 0, None),
        ("standing_order", 0, None),
    ]
    assert [(seat["moves"], seat["loss"], seat["moments"]) for seat in review["seats"]] == [
        (0, 0, [])
    ] * 2


def test_resigning_is_no_bad_luck_and_wipes_out_no_blunder(game):
    resigner = game.mover
    ok(game.bid(10, 2))
    ok(game.resign(resigner))
    review = review_of(game)
    own = review["seats"][game.players.index(resigner)]
    assert own["luck"] == 0
    assert own["forfeits"] < 0 < own["loss"]
    assert [moment["move"] for moment in own["moments"]] == [0]
    assert_adds_up(review)


def test_only_beginning_a_review_counts_against_the_rate(ended, ann, bo, limited):
    other = Game(ann, bo)
    ok(other.resign(bo))
    limited.RATES["review"] = Rate(1, 3600)
    review_of(ended)
    ok(ask(ended))
    refused(ask(other), 429, "rate_limited")
    assert Review.objects.count() == 1
    ok(bo.get(f"{other.path}/review"), 202)
    ok(ask(other), 202)


def test_slices_give_the_same_review_as_one_go(ended, monkeypatch):
    whole = review_of(ended)
    Review.objects.all().delete()
    monkeypatch.setattr(reviews, "SLICE_SECONDS", 0)
    ask(ended)
    reviews.advance()
    assert ok(ask(ended), 202)["rounds_done"] == 1
    assert review_of(ended) == whole


def test_a_review_just_asked_for_goes_before_a_long_one(ended, ann, bo, round_by_round):
    ask(ended)
    reviews.advance()
    later = Game(ann, bo)
    ok(later.resign(bo))
    ask(later)
    reviews.advance()
    reviews.advance()
    ok(ask(later))
    assert ok(ask(ended), 202)["rounds_done"] == 1


def test_after_a_crash_another_worker_carries_on(ended, clock, monkeypatch, round_by_round):
    ask(ended)
    reviews.advance()
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(verdicts, "verdict", lambda *_: sys.exit())
        reviews.review_games()
    assert not reviews.advance()
    clock.ahead += reviews.LEASE
    assert len(review_of(ended)["moves"]) == 2 * ended.view()["last_round"]["number"]


def test_a_worker_that_wakes_from_a_freeze_saves_nothing(ended, clock, monkeypatch, round_by_round):
    honest = verdicts.verdict

    def freeze(turn, masters):
        monkeypatch.setattr(verdicts, "verdict", honest)
        if not turn.view.bids:
            clock.ahead += reviews.LEASE
            reviews.advance()
            reviews.advance()
        return honest(turn, masters)

    monkeypatch.setattr(verdicts, "verdict", freeze)
    ask(ended)
    reviews.advance()
    assert ok(ask(ended), 202)["rounds_done"] == 2
    assert len(review_of(ended)["moves"]) == 2 * ended.view()["last_round"]["number"]


def test_one_that_keeps_failing_says_so_and_is_tried_again_later(ended, clock, monkeypatch):
    ask(ended)
    with monkeypatch.context() as patch:
        patch.setattr(verdicts, "verdict", lambda *_: 1 / 0)
        for _ in range(reviews.MOST_QUIET_FAILURES + 1):
            ok(ask(ended), 202)
            clock.ahead += timedelta(minutes=1)
            reviews.review_games()
    failing = ask(ended)
    refused(failing, 503, "unavailable")
    clock.ahead += timedelta(seconds=int(failing.headers["Retry-After"]) + 1)
    reviews.review_games()
    ok(ask(ended))


def test_a_process_loads_numpy_only_when_it_needs_master():
    program = (
        "import sys, django; django.setup(); import games.tasks, liarsdice_server.urls;"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
