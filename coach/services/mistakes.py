"""Turns the errors in a player's reviewed games into puzzles for them alone."""

from collections.abc import Iterator
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from coach.models import LEVELS, Puzzle, SearchedGame
from coach.puzzles.positions import Position
from coach.selectors.puzzles import untried_by
from coach.services.supply import find_or_search
from games.models import Review
from games.review.shapes import ERRORS
from games.review.turns import turns_of
from games.selectors.reviews import ended_rounds
from games.services.reviews import answer_of, masters_in
from languages.messages import because
from liarsdice_server import timekeeping
from liarsdice_server.problems import Problem
from players.models import Player

# Of a game's errors, only this many of the costliest are looked at.
MOST_IN_A_GAME = 5
NO_REVIEWS = because(
    "no_reviewed_games",
    "There is no review to take your mistakes from yet. Finish a game, and open its review.",
)
NONE_LEFT = because(
    "no_mistakes_left",
    "No mistake with a clear answer is left to practise. Review another game to find more.",
)


def next_mistake(player: Player, game_id: UUID | None = None) -> Puzzle:
    """Only a game that is over has a review, so none of these is from a game in play."""
    in_game = {"game": game_id} if game_id else {}
    reviews = Review.objects.filter(game__seats__player=player, due_at=None, **in_game)
    waiting = untried_by(player).filter(owner=player, **in_game)
    return find_or_search(waiting.first, _search(player, reviews), player.id)


def _search(player: Player, reviews: QuerySet[Review]) -> Iterator[bool]:
    searched = SearchedGame.objects.filter(player=player, game=OuterRef("game"))
    left = reviews.filter(~Exists(searched)).select_related("game").order_by("-game__ended_at")
    while review := left.first():
        puzzles = list(_clear_errors(player, review))
        Puzzle.objects.bulk_create(puzzles, ignore_conflicts=True)
        done = SearchedGame(player=player, game=review.game)
        SearchedGame.objects.bulk_create([done], ignore_conflicts=True)
        yield bool(puzzles)
    raise Problem("not_found", NONE_LEFT if reviews.exists() else NO_REVIEWS)


def _clear_errors(player: Player, review: Review) -> Iterator[Puzzle]:
    # Imported here, so that a process which makes no puzzle never loads numpy.
    from coach.puzzles.answers import clear_answer, solves

    game, reviewed = review.game, answer_of(review)
    seat, moves = game.seats.get(player=player).number, reviewed["moves"] if reviewed else []
    errors = [i for i, move in enumerate(moves) if move["seat"] == seat and move["grade"] in ERRORS]
    if not errors:
        return
    turns = [turn for ended in ended_rounds(game) for turn in turns_of(ended)]
    masters = masters_in(game)
    for index in sorted(errors, key=lambda each: -moves[each]["loss"])[:MOST_IN_A_GAME]:
        turn = turns[index]
        answer = clear_answer(turn.view, masters)
        if answer and not solves(answer, turn.move):
            yield Puzzle(
                position=Position.seen_in(turn.view).write(),
                answer=answer,
                level=LEVELS[0],
                owner=player,
                game=game,
                move=index,
                created_at=timekeeping.now(),
            )
