"""Begins a review when it is first asked for, works it out in short slices, and keeps it.

A slice is saved on condition that no other was, so after a crash, a freeze or a race each round
is kept exactly once.
"""

import logging
import time
import zlib
from datetime import timedelta
from typing import Any

import orjson
from django.db import transaction
from django.db.models import QuerySet

from games.models import Game, Review, ReviewPart
from games.review.shapes import GameReview, ReviewedMove
from games.review.turns import turns_of
from games.review.wording import sentence
from games.selectors.reviews import ended_rounds
from languages.messages import because
from liarsdice_server import limits, timekeeping
from liarsdice_server.db.connections import DATABASE_AWAY
from liarsdice_server.http.rendering import to_json
from liarsdice_server.problems import Problem
from liarsdice_server.process import background

JOB = "review_games"
# A slice ends with the first round to end after this long.
SLICE_SECONDS = 0.3
# The job then gives its thread back, and the next tick carries on.
RUN_SECONDS = 3.0
# Doubles with each attempt that gets nowhere, so a review that cannot be made costs little.
LEASE, MOST_DOUBLINGS = timedelta(seconds=5), 10
WAITED_FOR = timedelta(minutes=30)
# After this many failed attempts, those who ask are told that something is wrong.
MOST_QUIET_FAILURES = 4

log = logging.getLogger("liarsdice.reviews")


def ask(game: Game, *, asker: object) -> Review:
    """Return the game's review, and begin it if need be. Only that counts against the asker."""
    if not game.over:
        raise Problem(
            "game_not_over",
            because(
                "review_before_end", "A review shows every hand, so wait until the game is over."
            ),
        )
    review = Review.objects.filter(game=game).first()
    if review is None:
        limits.spend(("review", asker))
        now = timekeeping.now()
        review = Review(game=game, asked_at=now, due_at=now)
        Review.objects.bulk_create([review], ignore_conflicts=True)
        background.nudge(JOB)
    elif review.due_at and timekeeping.now() - review.asked_at > WAITED_FOR / 2:
        Review.objects.filter(game=game).update(asked_at=timekeeping.now())
    if review.due_at and review.attempts > MOST_QUIET_FAILURES:
        wait = max(1, round((review.due_at - timekeeping.now()).total_seconds()))
        detail = because(
            "review_failed", "This review could not be worked out. The server will try again."
        )
        raise Problem("unavailable", detail, retry_after=wait)
    return review


def unpacked(stored: bytes | memoryview) -> GameReview:
    answer: GameReview = orjson.loads(zlib.decompress(stored))
    return answer


def answer_of(review: Review) -> GameReview | None:
    """Return the review in the current language, or None until it is worked out."""
    if review.answer is None:
        return None
    answer = unpacked(review.answer)
    for move in answer["moves"]:
        if why := move["why_reason"]:
            move["why"] = sentence(why)
    return answer


def review_games() -> None:
    stop_at = time.monotonic() + RUN_SECONDS
    while time.monotonic() < stop_at and advance():
        pass


def advance() -> bool:
    """Do a slice of the review that has had the least work. Return False if none is due."""
    due = Review.objects.filter(due_at__lte=timekeeping.now()).select_related("game")
    # After an upgrade, old reviews are all due again, and nobody is waiting for most of them.
    waited_for = due.filter(asked_at__gt=timekeeping.now() - WAITED_FOR)
    review = waited_for.order_by("moves_done", "asked_at").first() or due.order_by("due_at").last()
    if review is None:
        return False
    lease = LEASE * 2 ** min(review.attempts, MOST_DOUBLINGS)
    claim = _if_unchanged(review).filter(due_at=review.due_at)
    if claim.update(due_at=timekeeping.now() + lease, attempts=review.attempts + 1):
        try:
            (_judge_slice if review.rounds_done < review.game.round_number else _finish)(review)
        except DATABASE_AWAY:
            raise
        except Exception:
            log.exception("A review failed", extra={"fields": {"game": review.pk}})
    return True


def _if_unchanged(review: Review) -> QuerySet[Review]:
    return Review.objects.filter(pk=review.pk, rounds_done=review.rounds_done, answer=None)


def masters_in(game: Game) -> set[int]:
    return set(game.seats.filter(player__bot_level="master").values_list("number", flat=True))


def _judge_slice(review: Review) -> None:
    # Imported here and in `_finish`, so that a process which reviews nothing never loads numpy.
    from games.review.verdicts import verdict

    moves: list[ReviewedMove] = []
    masters, stop_at = masters_in(review.game), time.monotonic() + SLICE_SECONDS
    for ended in ended_rounds(review.game, after=review.rounds_done):
        for turn in turns_of(ended):
            began = time.thread_time()
            moves.append(verdict(turn, masters))
            # Resting as long as it worked leaves the interpreter's lock to the other threads.
            time.sleep(time.thread_time() - began)
        if time.monotonic() >= stop_at:
            break
    progress = {"rounds_done": ended.number, "moves_done": review.moves_done + len(moves)}
    with transaction.atomic():
        if _if_unchanged(review).update(**progress, due_at=timekeeping.now(), attempts=0):
            ReviewPart.objects.create(
                review=review, first_round=review.rounds_done + 1, moves=moves
            )


def _finish(review: Review) -> None:
    from games.review.summary import summarise

    game, parts = review.game, review.parts.order_by("first_round")
    moves: list[Any] = [move for part in parts.values_list("moves", flat=True) for move in part]
    whole = summarise(list(ended_rounds(game)), moves, game.winner)
    answer = zlib.compress(to_json(whole))
    with transaction.atomic():
        if _if_unchanged(review).update(answer=answer, due_at=None, attempts=0):
            parts.delete()
