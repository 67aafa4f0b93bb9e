# Made from _async/history.py by `make format`. Edit that file, not this one.
"""What has been played: rounds, players' records and the leaderboard."""

from typing import Unpack

from liarsdice_client._sync.connection import Routes
from liarsdice_client._sync.runtime import Items
from liarsdice_client.addresses import path
from liarsdice_client.choices import GameFilters
from liarsdice_client.models import (
    GameSummary,
    HeadToHead,
    PlayerCard,
    Profile,
    Progress,
    Ranking,
    RatingStep,
    RoundRecord,
    TournamentResult,
)
from liarsdice_client.models.base import Page


class HistoryRoutes(Routes):
    def rounds(self, game_id: str, *, invite_code: str | None = None) -> Items[RoundRecord]:
        route = path("games", game_id, "rounds")
        return self._api.each(RoundRecord, route, invite_code=invite_code)

    def find_player(self, username: str) -> PlayerCard | None:
        page = self._api.get(Page[PlayerCard], path("players"), username=username)
        return page.results[0] if page.results else None

    def player(self, player_id: str) -> Profile:
        return self._api.get(Profile, path("players", player_id))

    def player_games(
        self, player_id: str, *, status: str | None = None, **filters: Unpack[GameFilters]
    ) -> Items[GameSummary]:
        """List a player's public games."""
        route = path("players", player_id, "games")
        return self._api.each(GameSummary, route, status=status, **filters)

    def versus(self, player_id: str, other_id: str) -> HeadToHead:
        """Count how often the first finished ahead of the second, in games that you may see."""
        return self._api.get(HeadToHead, path("players", player_id, "versus", other_id))

    def progress(self) -> Progress:
        """Return your record against the bots, and what your reviewed games show."""
        return self._api.get(Progress, path("me", "progress"))

    def player_ratings(self, player_id: str) -> Items[RatingStep]:
        return self._api.each(RatingStep, path("players", player_id, "ratings"))

    def player_tournaments(self, player_id: str) -> Items[TournamentResult]:
        return self._api.each(TournamentResult, path("players", player_id, "tournaments"))

    def leaderboard(
        self, *, established: bool | None = None, automated: bool | None = None
    ) -> Items[Ranking]:
        route = path("leaderboard")
        return self._api.each(Ranking, route, established=established, automated=automated)
