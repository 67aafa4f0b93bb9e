"""A player's public record."""

from contextlib import suppress
from datetime import datetime
from typing import Annotated, TypedDict
from uuid import UUID

from games.selectors import careers
from languages.messages import because
from liarsdice_server.problems import Problem
from players import ratings
from players.models import Kind, Player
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
        raise Problem(
            "not_found",
            because("no_such_profile", "There is no such player. Look one up by ?username=."),
        )
    return player


def by_id_or_name(typed: str) -> Player | None:
    with suppress(ValueError):
        if player := Player.objects.filter(id=UUID(typed)).first():
            return player
    name = typed.removeprefix("@")
    bots = Player.objects.filter(kind=Kind.BOT, username=name.capitalize())
    return Player.objects.named(name) or bots.first()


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
    games, wins, called, bluffs, calls, right = careers.career_of(player)
    return {
        "games": games,
        "wins": wins,
        "bids_called": called,
        "bluffs": bluffs,
        "bluff_rate": round(bluffs / called, 3) if called else None,
        "calls": calls,
        "calls_right": right,
        "call_accuracy": round(right / calls, 3) if calls else None,
    }
