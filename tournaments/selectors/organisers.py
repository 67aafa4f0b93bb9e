"""Who answers for the bots of a tournament."""

from collections.abc import Collection
from uuid import UUID

from tournaments.models import Tournament


def organisers_of(tournament_ids: Collection[str]) -> dict[str, UUID]:
    rows = Tournament.objects.filter(id__in=tournament_ids).values_list("id", "organiser")
    return {str(tournament_id): organiser for tournament_id, organiser in rows}
