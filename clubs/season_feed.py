"""One season as named server-sent events."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import Count, Q, Sum

from clubs.models import Season
from clubs.selectors import season_views, seasons
from liarsdice_server.http.rendering import named_event
from liarsdice_server.http.scopes import Credential
from players.authentication import watcher_behind


class SeasonFeed:
    behind = finished = False

    def __init__(self, season_id: UUID, credential: Credential | None, base_url: str) -> None:
        self._id, self._credential, self._base_url = season_id, credential, base_url
        self._seen: object = None

    def read(self) -> bytes:
        """Return the season if it has changed. A Problem ends the stream of one who lost access."""
        viewer = watcher_behind(self._credential)
        was, self._seen = self._seen, _progress(seasons.visible(self._id, viewer))
        if self._seen == was:
            return b""
        return named_event(b"season", season_views.view(self._id, viewer, self._base_url))

    def pass_on(self, news: Sequence[Any]) -> None:
        return None


def _progress(season: Season) -> object:
    """Return something cheap to read that differs whenever the season or its table does."""
    entrants = "tournament__entrants"
    playing = (
        season.evenings.filter(settled=False, tournament__isnull=False)
        .values_list("number", "tournament__name", "tournament__phase", "tournament__starts_at")
        .annotate(
            Sum(f"{entrants}__score"),
            still_in=Count(entrants, filter=Q(**{f"{entrants}__withdrawn_because": ""})),
        )
    )
    return season.revision, set(playing)
