"""What the apps below ask about clubs, through their hooks."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db.models import Expression, QuerySet

from clubs.models import Club, Membership
from clubs.models.club import ORGANISING
from clubs.selectors import access, season_table
from games.engine.rules import Rules
from games.models import Game
from games.services.tables import Setup
from players.models import Player
from tournaments import clubs as tournament_clubs


def by_id(club_ids: Collection[UUID]) -> dict[UUID, tournament_clubs.Club]:
    return {
        club.id: tournament_clubs.Club(club.title, Rules(**club.rules), club.clock)
        for club in Club.objects.filter(id__in=club_ids)
    }


def joined_by(player: Player | Expression) -> QuerySet[Any]:
    return Membership.objects.filter(player=player).values("club")


def organised_by(player: Player | Expression) -> QuerySet[Any]:
    return joined_by(player).filter(role__in=ORGANISING)


def games_watched(player: Player) -> QuerySet[Any]:
    return Game.objects.filter(club_id__in=joined_by(player)).values("id")


def table_setup(club_id: UUID, player: Player) -> Setup:
    """Return what a member's table starts from."""
    club = access.find(club_id)
    access.require_member(club, player)
    return Setup(club_id=club.id, rules=Rules(**club.rules), **club.clock)


def personal_data(player: Player) -> dict[str, list[Any]]:
    def rows(source: QuerySet[Any], *columns: str) -> list[Any]:
        return list(source.order_by("id").values("club_id", *columns))

    memberships = player.club_memberships.select_related("club").order_by("id")
    return {
        "memberships": [
            {"club_id": m.club_id, "name": m.club.title, "role": m.role, "joined_at": m.joined_at}
            for m in memberships
        ],
        "admissions": rows(player.club_admissions.all(), "status", "inviter_id", "created_at"),
        "invitations_sent": rows(
            player.club_invitations_sent.all(), "player_id", "status", "created_at"
        ),
        "reports": rows(player.club_reports.all(), "reason", "created_at"),
        "seasons": season_table.personal_data(player),
    }
