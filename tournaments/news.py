"""Wakes those who are following a tournament."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from liarsdice_server.news import wakeups
from liarsdice_server.process import background


def topic(tournament_id: UUID) -> str:
    return f"tournament:{tournament_id}"


def changed(tournament_id: UUID) -> None:
    """Make each follower read the tournament again."""
    wakeups.publish(topic(tournament_id))


def send_event(tournament_id: UUID, event: str, **data: Any) -> None:
    """Send a frequent event as it is. Any follower may see it, so it costs them no query."""
    wakeups.publish(news={topic(tournament_id): [{"event": event, "data": data}]})


def wake_players(player_ids: Iterable[UUID]) -> None:
    """Make each of these players' own streams read their tournaments again."""
    if topics := [wakeups.player_topic(player_id) for player_id in player_ids]:
        wakeups.publish(*topics)


def hurry_sweep() -> None:
    background.nudge("advance_tournaments")
