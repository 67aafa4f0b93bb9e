"""Clubs as one viewer sees them, and the lists on a club's page."""

import unicodedata
from collections.abc import Collection
from typing import Any, cast
from uuid import UUID

from django.db.models import Case, F, Func, IntegerField, OuterRef, QuerySet, Subquery, When

from clubs.models import Admission, Club, Membership, Role
from clubs.models.club import ORGANISING
from clubs.selectors import access, joining, shapes
from games.engine.rules import Rules, as_data
from games.models import Game, Origin, Status, Visibility
from games.models.game import DEFAULT_MISSED, DEFAULT_TURN_SECONDS
from games.selectors import listings
from games.selectors.shapes import Clock, ResolvedRules
from games.words.rules import differences
from liarsdice_server.http.problem_shapes import Reason
from players.models import Player
from players.selectors import card
from tournaments.models import LIVE, Entrant
from tournaments.selectors import views as tournament_views
from tournaments.selectors.shapes import TournamentSummary

INVITED, REQUESTED = Admission.Status.INVITED, Admission.Status.REQUESTED
USUAL_CLOCK = Clock(
    turn_seconds=DEFAULT_TURN_SECONDS,
    max_missed=DEFAULT_MISSED,
    bank_seconds=0,
    game_seconds=None,
    quiet_hours=True,
)


def folded(text: str) -> str:
    """Return text as a search compares it: with no case, accents or full-width forms."""
    apart = unicodedata.normalize("NFKD", text).casefold()
    return "".join(c for c in apart if not unicodedata.combining(c))


def count_members() -> Subquery:
    members = Membership.objects.filter(club=OuterRef("id"))
    return Subquery(members.values(count=Func(F("role"), function="COUNT")), IntegerField())


def listed(viewer: Player | None) -> QuerySet[Any]:
    """Return clubs with all that `summary` reads, in one query."""
    own = {"club": OuterRef("id"), "player": viewer}
    return Club.objects.annotate(
        member_count=count_members(),
        own_role=Subquery(Membership.objects.filter(**own).values("role")),
        own_status=Subquery(Admission.objects.filter(**own).values("status")),
    ).order_by("-created_at", "id")


def public(viewer: Player | None, search: str = "") -> QuerySet[Any]:
    clubs = listed(viewer).filter(visibility=Visibility.PUBLIC, closed_at=None)
    for word in folded(search).split():
        clubs = clubs.filter(search_text__contains=word)
    return clubs


def of_player(player: Player) -> QuerySet[Any]:
    """Return the clubs that the player is in, is invited to or has asked to join."""
    pending = player.club_admissions.filter(status__in=access.PENDING)
    ids = player.club_memberships.values("club").union(pending.values("club"))
    return listed(player).filter(id__in=ids)


def summary(row: Any, viewer: Player | None) -> shapes.ClubSummary:
    """Describe a club, given its row from `listed`."""
    club: Club = row
    rules = Rules(**club.rules)
    you = shapes.ClubPart(
        role=row.own_role, invited=row.own_status == INVITED, requested=row.own_status == REQUESTED
    )
    return {
        "id": club.id,
        "name": club.title,
        "description": club.description,
        "visibility": club.visibility,
        "approval": club.approval,
        "rules": cast(ResolvedRules, as_data(rules)),
        "house_rules": differences(rules),
        "clock": cast(Clock, {**USUAL_CLOCK, **club.clock}),
        "members": row.member_count,
        "invite_code": club.invite_code if row.own_role in ORGANISING else None,
        "created_at": club.created_at,
        "you": you if viewer else None,
    }


def view(club: Club, viewer: Player | None) -> shapes.ClubView:
    row = listed(viewer).get(id=club.id)
    refusal = joining.refusal_to_join(row, viewer) if viewer and not row.own_role else None
    waiting = club.admissions.filter(status=REQUESTED)
    return {
        **summary(row, viewer),
        "next_tournament": _next_tournament(club, viewer) if row.own_role else None,
        "requests": waiting.count() if row.own_role in ORGANISING else None,
        "refusal": refusal.detail if refusal else None,
        "refusal_reason": cast(Reason, refusal.message.as_data()) if refusal else None,
    }


def tournaments(club: Club, viewer: Player | None) -> QuerySet[Any]:
    return tournament_views.listed(viewer).filter(club_id=club.id)


def _next_tournament(club: Club, viewer: Player | None) -> TournamentSummary | None:
    soonest = (F(name).asc(nulls_last=True) for name in ("started_at", "starts_at", "created_at"))
    row = tournaments(club, viewer).filter(status__in=LIVE).order_by(*soonest).first()
    return tournament_views.summary(row, viewer) if row else None


def tables(club: Club, status: str | None) -> QuerySet[Game]:
    """Return the club's games, less the rematches that still wait for their own players."""
    games = listings.listed().filter(club_id=club.id)
    games = games.exclude(origin=Origin.REMATCH, started_at=None)
    if status == Status.WAITING:
        games = games.filter(listings.has_a_seat_for_anyone())
    return (games.filter(status=status) if status else games).order_by("-created_at", "id")


def members(club: Club, search: str = "") -> QuerySet[Any]:
    """Return owners, organisers and then members, each in the order that they joined."""
    rank = Case(*(When(role=role, then=place) for place, role in enumerate(Role)))
    ranked = club.memberships.select_related("player").annotate(rank=rank)
    if wanted := folded(search.removeprefix("@")):
        named = club.memberships.values_list("id", "player__username")
        ranked = ranked.filter(id__in=[key for key, name in named if wanted in folded(name)])
    return ranked.order_by("rank", "joined_at", "id")


def member_card(membership: Membership) -> shapes.ClubMember:
    return {
        "player": card(membership.player),
        "role": membership.role,
        "joined_at": membership.joined_at,
    }


def admissions(club: Club, statuses: Collection[str]) -> QuerySet[Admission]:
    return club.admissions.filter(status__in=statuses).select_related("player").order_by("id")


def admission_card(admission: Admission) -> shapes.ClubAdmission:
    return {
        "player": card(admission.player),
        "status": admission.status,
        "created_at": admission.created_at,
    }


def wins(club_id: UUID) -> QuerySet[Any]:
    """Return the winning entries of the club's tournaments, from the last to end."""
    won = Entrant.objects.filter(tournament__club_id=club_id, final_rank=1, on_podium=True)
    dated = won.select_related("player", "tournament").annotate(at=F("tournament__ended_at"))
    return dated.order_by("-at", "id")


def win_card(row: Any) -> shapes.ClubWin:
    return {
        "player": card(row.player),
        "tournament_id": row.tournament_id,
        "name": row.tournament.title,
        "season_id": row.tournament.season_id,
        "ended_at": row.at,
    }
