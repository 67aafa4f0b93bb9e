"""The filters that a player's lists and exports of games share."""

from typing import Any

from pydantic import Field

from games.api.setup import Preset
from games.selectors import listings, profiles
from liarsdice_server.http.field_types import DateOrMoment, Text
from liarsdice_server.http.inputs import Input
from liarsdice_server.problems import invalid


class GameFilters(Input):
    opponent: Text | None = Field(
        None, max_length=200, description="The id or name of another player."
    )
    preset: Preset | None = None
    rated: bool | None = None
    ended_after: DateOrMoment | None = Field(
        None, description="A date or a time; in UTC if it has no zone."
    )
    ended_before: DateOrMoment | None = Field(
        None, description="A date stands for its first moment in UTC."
    )


def read_filters(query: GameFilters) -> dict[str, Any]:
    """Return the filters that were given, as `listings.narrowed` takes them."""
    filters = {
        name: value for name, value in query.given().items() if name in listings.HISTORY_FILTERS
    }
    if "opponent" in filters:
        opponent = profiles.by_id_or_name(filters["opponent"])
        if opponent is None:
            raise invalid({"opponent": ["No player has that id or name."]})
        filters["opponent"] = opponent.id
    return filters
