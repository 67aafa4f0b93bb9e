"""Ratings: OpenSkill's Plackett-Luce model, and the points in which it is shown."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, TypedDict
from uuid import UUID

from django.db.models import QuerySet
from openskill.models import PlackettLuce

from players.models import Kind, Player, Rating, RatingChange

MODEL = PlackettLuce()
START_POINTS = 1000
POINTS_PER_MU = 40
PROVISIONAL_GAMES = 10
ESTABLISHING_OPPONENTS = 5


class RatingCard(TypedDict):
    rating: Annotated[int, "Starts at 1000. A cautious estimate, so it rises with certainty."]
    provisional: Annotated[bool, f"True for the first {PROVISIONAL_GAMES} rated games."]
    established: Annotated[
        bool,
        f"Has played {PROVISIONAL_GAMES} rated games, against {ESTABLISHING_OPPONENTS} or more"
        " opponents.",
    ]
    rated_games: int


class RatingStep(TypedDict):
    game_id: UUID
    at: datetime
    rating: int
    change: int


def rate(*, game_id: UUID, places: Mapping[Player, int], at: datetime) -> None:
    """Update the ratings, in the transaction that ends the game. Equal places are a tie."""
    players = sorted(places, key=lambda player: player.id)
    kept = [player for player in players if player.kind != Kind.DELETED]
    # Made and locked in id order, so that two games with the same players take turns.
    Rating.objects.bulk_create([_unrated(player) for player in kept], ignore_conflicts=True)
    locked = Rating.objects.filter(player__in=kept).order_by("player_id").select_for_update()
    stored = {rating.player_id: rating for rating in locked}
    rows = [stored.get(player.id) or _unrated(player) for player in players]
    results = MODEL.rate(
        [[MODEL.rating(row.mu, row.sigma)] for row in rows],
        ranks=[places[player] for player in players],
    )
    changes = []
    for row, (result,) in zip(rows, results, strict=True):
        before, row.points = row.points, START_POINTS + round(POINTS_PER_MU * result.ordinal())
        row.mu, row.sigma, row.games = result.mu, result.sigma, row.games + 1
        if row.player_id in stored:
            step = {"game_id": game_id, "before": before, "after": row.points, "at": at}
            changes.append(RatingChange(player_id=row.player_id, **step))
    programs = any(player.automated for player in players)
    for change in changes:
        row = stored[change.player_id]
        if not row.established and _has_proved_itself(row, set(stored), programs):
            row.established = change.establishing = True
    Rating.objects.bulk_update(stored.values(), ["mu", "sigma", "points", "games", "established"])
    # Asks for no ids back, as the row of an account that has just closed is dropped.
    RatingChange.objects.bulk_create(changes, ignore_conflicts=True)


def _has_proved_itself(rating: Rating, at_this_table: set[UUID], program: bool) -> bool:
    if rating.games < PROVISIONAL_GAMES:
        return False
    games = RatingChange.objects.filter(player=rating.player_id).values("game_id")
    others = RatingChange.objects.filter(game_id__in=games)
    if program:
        others = others.filter(player__automated=True)
    met = others.values_list("player", flat=True).distinct()
    return len({*met, *at_this_table} - {rating.player_id}) >= ESTABLISHING_OPPONENTS


def _unrated(player: Player) -> Rating:
    return Rating(player_id=player.id, mu=MODEL.mu, sigma=MODEL.sigma, points=START_POINTS)


def rating_of(player: Player) -> Rating:
    return Rating.objects.filter(player=player).first() or _unrated(player)


def skill_of(player: Player) -> float:
    """Estimate skill with nothing taken off for uncertainty. Quick match compares this."""
    return POINTS_PER_MU * rating_of(player).mu


def rating_card(rating: Rating) -> RatingCard:
    return {
        "rating": rating.points,
        "provisional": rating.games < PROVISIONAL_GAMES,
        "established": rating.established,
        "rated_games": rating.games,
    }


def leaderboard(*, automated: bool = False) -> QuerySet[Rating]:
    ranked = Rating.objects.filter(player__is_active=True, player__automated=automated)
    return ranked.select_related("player").order_by("-established", "-points", "player_id")


def history_of(player: Player) -> QuerySet[RatingChange]:
    return player.rating_changes.order_by("-id")


def rating_step(change: RatingChange) -> RatingStep:
    return {
        "game_id": change.game_id,
        "at": change.at,
        "rating": change.after,
        "change": change.after - change.before,
    }
