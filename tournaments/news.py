"""Wakes those who are following a tournament."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from liarsdice_server.news import wakeups
from liarsdice_server.process import background
from tournaments.models import UNANSWERED, Tournament


def topic(tournament_id: UUID) -> str:
    return f"tournament:{tournament_id}"


def season_topic(season_id: UUID) -> str:
    return f"season:{season_id}"


def changed(tournament: Tournament) -> None:
    """Make each follower read the tournament again, and its organisers and those invited too."""
    wakeups.publish(topic(tournament.id), *_of_its_season(tournament))
    others = tournament.co_organisers.values_list("player", flat=True).union(
        tournament.invitations.filter(UNANSWERED).values_list("player", flat=True)
    )
    wake_players([tournament.organiser_id, *others])


def send_event(tournament: Tournament, event: str, **data: Any) -> None:
    """Send a frequent event as it is. Any follower may see it, so it costs them no query."""
    news = {topic(tournament.id): [{"event": event, "data": data}]}
    wakeups.publish(*_of_its_season(tournament), news=news)


def _of_its_season(tournament: Tournament) -> list[str]:
    return [season_topic(tournament.season_id)] if tournament.season_id else []


def wake_players(player_ids: Iterable[UUID]) -> None:
    """Make each of these players' own streams read their tournaments again."""
    if topics := [wakeups.player_topic(player_id) for player_id in player_ids]:
        wakeups.publish(*topics)


def hurry_sweep() -> None:
    background.nudge("advance_tournaments")
