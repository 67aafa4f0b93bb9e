"""The filters that a player's lists and exports of games share."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from games.api.setup import preset_field
from games.selectors import listings, profiles
from liarsdice_server.http.fields import Moment, Strict, Text
from liarsdice_server.problems import invalid


class GameFilters(Strict):
    opponent = Text(required=False, max_length=200, help_text="The id or name of another player.")
    preset = preset_field(required=False)
    rated = serializers.BooleanField(required=False)
    ended_after = Moment(
        utc_by_default=True, required=False, help_text="A date or a time; in UTC if it has no zone."
    )
    ended_before = Moment(
        utc_by_default=True, required=False, help_text="A date stands for its first moment in UTC."
    )


def read_filters(query: Mapping[str, Any]) -> dict[str, Any]:
    """As `listings.narrowed` takes them."""
    filters = {name: query[name] for name in listings.HISTORY_FILTERS if name in query}
    if "opponent" in filters:
        opponent = profiles.by_id_or_name(filters["opponent"])
        if opponent is None:
            raise invalid({"opponent": ["No player has that id or name."]})
        filters["opponent"] = opponent.id
    return filters
