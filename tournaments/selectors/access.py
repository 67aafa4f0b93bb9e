"""Who may see a tournament and its tables, who may enter it, and who may run it."""

import hmac
from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db.models import Expression, Q, QuerySet

from games.models import Game, Visibility
from languages.messages import because, because_n
from liarsdice_server.problems import Problem, invalid
from players.models import Block, Player
from tournaments import clubs
from tournaments.models import (
    RANKED,
    STILL_IN,
    UNANSWERED,
    CoOrganiser,
    Entrant,
    Pairing,
    Tournament,
    Withdrawal,
)

OVER = because("tournament_over", "This tournament is over.")
MEMBERS_ONLY = because("club_tournament_public", "A club's tournament is for its members only.")
REMOVED = because(
    "removed_from_tournament",
    "You were removed from this tournament. Only its organiser can invite you back.",
)


def no_such_tournament() -> Problem:
    """Return the refusal, which is the same for a private tournament as for a missing one."""
    return Problem(
        "not_found",
        because(
            "no_such_tournament",
            "There is no such tournament. If it is private, give its invite_code.",
        ),
    )


def find(tournament_id: UUID) -> Tournament:
    found = Tournament.objects.select_related("organiser").filter(id=tournament_id).first()
    if found is None:
        raise no_such_tournament()
    return found


def lock(tournament_id: UUID) -> Tournament:
    """Lock and load a tournament. Everything but a table's result is written under this lock."""
    list(Tournament.objects.filter(id=tournament_id).select_for_update(no_key=True).values("id"))
    return find(tournament_id)


def visible(tournament_id: UUID, viewer: Player | None, invite_code: str = "") -> Tournament:
    tournament = find(tournament_id)
    require_visible(tournament, viewer, invite_code)
    return tournament


def require_visible(tournament: Tournament, viewer: Player | None, invite_code: str = "") -> None:
    code = invite_code.strip().lower().encode()
    if tournament.club_id:
        if viewer and belongs_to(tournament.id, viewer):
            return
        raise no_such_tournament()
    if tournament.visibility == Visibility.PUBLIC:
        return
    if hmac.compare_digest(code, tournament.invite_code.encode()):
        return
    if viewer and (belongs_to(tournament.id, viewer) or is_invited(tournament, viewer)):
        return
    if viewer and viewer.entries.filter(tournament=tournament).exists():
        raise Problem("not_found", REMOVED, removed=True)
    raise no_such_tournament()


def run_by(player: Player | Expression) -> Q:
    """Return a filter for the tournaments that the player may run."""
    named = Q(id__in=CoOrganiser.objects.filter(player=player).values("tournament"))
    return (
        (Q(club_id=None) & (Q(organiser=player) | named))
        | (named & clubs.among(clubs.joined_by, player))
        | clubs.among(clubs.organised_by, player)
    )


def runs(tournament: Tournament, player: Player) -> bool:
    return Tournament.objects.filter(run_by(player), id=tournament.id).exists()


def open_to(player: Player) -> QuerySet[Any]:
    """Return the ids of the tournaments that the player has a part in, or that their clubs hold.

    Someone who leaves a club keeps those in which they have had a table, or else an organiser
    could be rid of a rival in that way.
    """
    entered = player.entries.filter(Q(tournament__club_id=None) | Q(last_round__gt=0))
    return (
        entered.exclude(withdrawn_because=Withdrawal.REMOVED)
        .values("tournament")
        .union(
            player.tournaments_organised.filter(club_id=None).values("id"),
            player.co_organising.filter(tournament__club_id=None).values("tournament"),
            Tournament.objects.filter(clubs.among(clubs.joined_by, player)).values("id"),
        )
    )


def belongs_to(tournament_id: UUID, player: Player) -> bool:
    return Tournament.objects.filter(id=tournament_id, id__in=open_to(player)).exists()


def club_to_organise(player: Player, club_id: UUID | None, season_id: UUID | None) -> UUID | None:
    """Return the club that a request names, itself or by a season, if the player organises it."""
    if season_id:
        of_season = next(iter(clubs.club_of_season.call_all(season_id)), None)
        if not (of_season and clubs.is_member(of_season, player)):
            raise Problem("not_found", because("no_such_season", "There is no such season."))
        if club_id not in (None, of_season):
            other = because("season_of_another_club", "That season belongs to another club.")
            raise invalid({"season": [other]})
        club_id = of_season
    if club_id and not any(clubs.is_member.call_all(club_id, player)):
        raise Problem("not_found", because("not_in_that_club", "You are not in that club."))
    if club_id and not clubs.organises(club_id, player):
        only = because(
            "club_tournament_by_member", "Only a club's organisers make its tournaments."
        )
        raise Problem("forbidden", only)
    return club_id


def is_invited(tournament: Tournament, player: Player) -> bool:
    return player.tournament_invitations.filter(UNANSWERED, tournament=tournament).exists()


def may_watch(game: Game, viewer: Player) -> bool:
    return game.tournament is not None and belongs_to(UUID(game.tournament["id"]), viewer)


def games_watched(viewer: Player) -> QuerySet[Any]:
    return Pairing.objects.filter(tournament__in=open_to(viewer)).values("game")


def organisers_of(tournament_ids: Collection[str]) -> dict[str, UUID]:
    """Return each tournament's organiser, who answers for its bots."""
    rows = Tournament.objects.filter(id__in=tournament_ids).values_list("id", "organiser")
    return {str(tournament_id): organiser for tournament_id, organiser in rows}


def require_organiser(tournament: Tournament, player: Player) -> None:
    if not runs(tournament, player):
        require_visible(tournament, player)
        raise Problem(
            "forbidden", because("not_organiser", "Only the tournament's organiser can do that.")
        )


def require_lead(tournament: Tournament, player: Player) -> None:
    """Refuse all but the organiser, or in a club its organisers."""
    require_organiser(tournament, player)
    club_id = tournament.club_id
    if not (clubs.organises(club_id, player) if club_id else tournament.organiser_id == player.id):
        raise Problem("forbidden", because("only_co_organiser", "A co-organiser cannot do that."))


def require_impartial(tournament: Tournament, player: Player) -> None:
    """Refuse an organiser who has a place in the standings, which they could otherwise better."""
    if player.entries.filter(RANKED, tournament=tournament).exists():
        raise Problem(
            "forbidden",
            because(
                "organiser_is_playing",
                "You play in this tournament and it has started, so only an organiser who does not"
                " play can do that.",
            ),
        )


def require_unfinished(tournament: Tournament) -> None:
    if tournament.over:
        raise Problem("tournament_not_open", OVER)


def refusal_of_entries(tournament: Tournament) -> Problem | None:
    """Return the reason why nobody more can enter, or None if they can."""
    if not tournament.takes_entries:
        late = because(
            "too_late_to_enter", "This tournament has gone too far to take more players."
        )
        return Problem("tournament_not_open", OVER if tournament.over else late)
    if tournament.entrants.filter(STILL_IN).count() >= tournament.max_players:
        full = because_n(
            "tournament_places_taken",
            "Its {count} place is taken.",
            "All {count} places are taken.",
        )
        return Problem("tournament_full", full(count=tournament.max_players))
    return None


def refusal_to_enter(
    tournament: Tournament, player: Player, entry: Entrant | None
) -> Problem | None:
    if refusal := refusal_of_entries(tournament):
        return refusal
    removed = entry and entry.withdrawn_because in (Withdrawal.REMOVED, Withdrawal.OPERATOR)
    if removed and not is_invited(tournament, player):
        return Problem("forbidden", REMOVED, removed=True)
    if tournament.club_id and not clubs.is_member(tournament.club_id, player):
        return Problem("forbidden", MEMBERS_ONLY)
    if tournament.entrants.filter(removed_by=player.id).exists():
        return Problem(
            "forbidden",
            because(
                "entering_after_removing",
                "You have removed one of its players since the start, so you cannot play in it.",
            ),
        )
    if tournament.bars(player):
        return Problem(
            "forbidden",
            because(
                "tournament_bars_programs",
                "This tournament is for people only. Find or make another.",
            ),
        )
    if Block.objects.between(player.id, [tournament.organiser_id]).exists():
        return Problem(
            "forbidden",
            because(
                "cannot_enter_tournament", "You cannot enter this tournament. Find or make another."
            ),
        )
    return None
