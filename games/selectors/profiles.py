"""A player's public record."""

from datetime import datetime
from typing import Annotated, TypedDict
from uuid import UUID

from django.db.models import Count, Q, Sum

from games.models import Status
from liarsdice_server.problems import Problem
from players import ratings
from players.models import Player
from players.ratings import RatingCard, RatingStep
from players.selectors import PlayerCard, away_until, card

RECENT_RATINGS = 50


class Statistics(TypedDict):
    """From ended rounds only, and never from moves that the stand-in made."""

    games: Annotated[int, "Finished games."]
    wins: int
    bids_called: int
    bluffs: Annotated[int, "Called bids that proved false."]
    bluff_rate: float | None
    calls: int
    calls_right: int
    call_accuracy: float | None


class Profile(PlayerCard, RatingCard):
    created_at: datetime
    away_until: datetime | None
    stats: Statistics
    rating_history: Annotated[list[RatingStep], f"The latest {RECENT_RATINGS}, newest first."]


def find(player_id: UUID) -> Player:
    player = Player.objects.filter(id=player_id).first()
    if player is None:
        raise Problem("not_found", "There is no such player. Look one up by ?username=.")
    return player


def profile(player: Player) -> Profile:
    recent = ratings.history_of(player)[:RECENT_RATINGS]
    return {
        **card(player),
        **ratings.rating_card(ratings.rating_of(player)),
        "created_at": player.created_at,
        "away_until": away_until(player),
        "stats": _statistics(player),
        "rating_history": [ratings.rating_step(change) for change in recent],
    }


def _statistics(player: Player) -> Statistics:
    counters = ("bids_called", "bluffs", "calls", "calls_right")
    totals = player.seats.aggregate(
        games=Count("id", filter=Q(game__status=Status.FINISHED)),
        wins=Count("id", filter=Q(place=1)),
        **{f"all_{name}": Sum(name, default=0) for name in counters},
    )
    called, bluffs, calls, right = (totals[f"all_{name}"] for name in counters)
    return {
        "games": totals["games"],
        "wins": totals["wins"],
        "bids_called": called,
        "bluffs": bluffs,
        "bluff_rate": round(bluffs / called, 3) if called else None,
        "calls": calls,
        "calls_right": right,
        "call_accuracy": round(right / calls, 3) if calls else None,
    }
