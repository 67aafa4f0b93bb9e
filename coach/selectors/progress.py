"""A player's own progress, from a bounded number of their latest finished games."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Annotated, NamedTuple, TypedDict
from uuid import UUID

from coach import habits
from coach.selectors.figures import PuzzleFigures, puzzle_figures
from games.models import NEVER, Review, Seat, Status
from games.review.shapes import GameReview
from games.services.reviews import MOST_QUIET_FAILURES, unpacked
from players.models import Kind, Player

# Nothing is read of older games.
MOST_GAMES = 1000
# The moves are those of all seats, and are what makes a review costly to read.
MOST_REVIEWS, MOST_MOVES = 50, 6000
MOST_OFFERED = 10


class TrendPoint(TypedDict):
    game_id: UUID
    ended_at: datetime
    won: bool
    loss: Annotated[float, "Your seat's `loss` in its review. Below 0 if you outplayed `master`."]
    moves: Annotated[int, "How many of your moves were graded."]


class BotRecord(TypedDict):
    """A game counts once for each level at its table."""

    level: str
    games: int
    wins: Annotated[int, "You finished above every bot of this level."]
    losses: Annotated[int, "One of them finished above you."]


class Progress(TypedDict):
    """It goes by your latest 1,000 games, and by up to 50 of their reviews."""

    games: Annotated[int, "The reviewed games that `trend` and `habits` rest on."]
    games_needed: Annotated[int, "No habit is named from fewer."]
    trend: Annotated[list[TrendPoint], "Oldest first. Games with no graded move are left out."]
    habits: Annotated[list[habits.Habit], "Up to two, costliest first."]
    unreviewed: Annotated[
        list[UUID], "Up to ten of your latest 50 games. Ask for their reviews to have them count."
    ]
    reviewing: Annotated[int, "Reviews of your games that are being worked out."]
    bots: Annotated[list[BotRecord], "Each level that you have met, the most played first."]
    puzzles: PuzzleFigures


class _Played(NamedTuple):
    seat: int
    place: int
    moved: bool
    ended_at: datetime


def progress_of(player: Player) -> Progress:
    played = _latest_games(player)
    asked = Review.objects.filter(game__in=played).defer("answer").in_bulk()
    own = [game_id for game_id, game in played.items() if game.moved]
    done = {i: asked[i].moves_done for i in own if i in asked and not asked[i].due_at}
    trend: list[TrendPoint] = []
    moves = {}
    for game_id, review in _latest_reviews(done):
        game = played[game_id]
        if graded := habits.graded(review["moves"], game.seat):
            moves[game_id] = graded
            trend.append(
                {
                    "game_id": game_id,
                    "ended_at": game.ended_at,
                    "won": game.place == 1,
                    "loss": review["seats"][game.seat]["loss"],
                    "moves": len(graded),
                }
            )
    return {
        "games": len(trend),
        "games_needed": habits.GAMES_NEEDED,
        "trend": trend[::-1],
        "habits": habits.costliest(moves),
        "unreviewed": [i for i in own[:MOST_REVIEWS] if i not in asked][:MOST_OFFERED],
        "reviewing": sum(
            1 for each in asked.values() if each.due_at and each.attempts <= MOST_QUIET_FAILURES
        ),
        "bots": _against_bots(played),
        "puzzles": puzzle_figures(player),
    }


def _latest_games(player: Player) -> dict[UUID, _Played]:
    """Newest first. The limit comes before the cancelled are dropped, so it bounds the work."""
    ended = player.seats.filter(game_ended_at__lt=NEVER).order_by("-game_ended_at")
    rows = ended.values_list("game", "game__status", "number", "place", "moved", "game_ended_at")
    return {
        game_id: _Played(seat, place, moved, ended_at)
        for game_id, status, seat, place, moved, ended_at in rows[:MOST_GAMES]
        if status == Status.FINISHED and place
    }


def _latest_reviews(lengths: Mapping[UUID, int]) -> Iterator[tuple[UUID, GameReview]]:
    chosen: list[UUID] = []
    room = MOST_MOVES
    for game_id, length in lengths.items():
        if length <= room and len(chosen) < MOST_REVIEWS:
            chosen.append(game_id)
            room -= length
    answers = dict(Review.objects.filter(game__in=chosen).values_list("game", "answer"))
    return ((game_id, unpacked(answer)) for game_id in chosen if (answer := answers.get(game_id)))


def _against_bots(played: Mapping[UUID, _Played]) -> list[BotRecord]:
    # For each level and game, how many places above the player each of its bots finished.
    leads: dict[str, dict[UUID, list[int]]] = defaultdict(lambda: defaultdict(list))
    bots = Seat.objects.filter(game__in=played, player__kind=Kind.BOT)
    for level, game_id, place in bots.values_list("player__bot_level", "game", "place"):
        if place:
            leads[level][game_id].append(played[game_id].place - place)
    records = [
        BotRecord(
            level=level,
            games=len(games),
            wins=sum(max(each) < 0 for each in games.values()),
            losses=sum(max(each) > 0 for each in games.values()),
        )
        for level, games in leads.items()
    ]
    return sorted(records, key=lambda each: (-each["games"], each["level"]))
