"""Who may see a tournament and its tables, who may enter it, and who may run it."""

import hmac
from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from games.models import Game, Visibility
from languages.messages import because, because_n
from liarsdice_server.problems import Problem
from players.models import Block, Player
from tournaments.models import STILL_IN, Entrant, Pairing, Tournament, Withdrawal

OVER = because("tournament_over", "This tournament is over.")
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
    if tournament.visibility == Visibility.PUBLIC:
        return
    if hmac.compare_digest(code, tournament.invite_code.encode()):
        return
    if viewer and (belongs_to(tournament.id, viewer) or is_invited(tournament, viewer)):
        return
    if viewer and viewer.entries.filter(tournament=tournament).exists():
        raise Problem("not_found", REMOVED, removed=True)
    raise no_such_tournament()


def belongs_to(tournament_id: UUID, player: Player) -> bool:
    """Say whether the player is its organiser, or an entrant who has not been removed."""
    entry = player.entries.filter(tournament=tournament_id)
    return (
        entry.exclude(withdrawn_because=Withdrawal.REMOVED).exists()
        or player.tournaments_organised.filter(id=tournament_id).exists()
    )


def is_invited(tournament: Tournament, player: Player) -> bool:
    return player.tournament_invitations.filter(tournament=tournament, declined=False).exists()


def may_watch(game: Game, viewer: Player) -> bool:
    return game.tournament is not None and belongs_to(UUID(game.tournament["id"]), viewer)


def games_watched(viewer: Player) -> QuerySet[Any]:
    entered = viewer.entries.exclude(withdrawn_because=Withdrawal.REMOVED).values("tournament")
    own = entered.union(viewer.tournaments_organised.values("id"))
    return Pairing.objects.filter(tournament__in=own).values("game")


def organisers_of(tournament_ids: Collection[str]) -> dict[str, UUID]:
    """Return each tournament's organiser, who answers for its bots."""
    rows = Tournament.objects.filter(id__in=tournament_ids).values_list("id", "organiser")
    return {str(tournament_id): organiser for tournament_id, organiser in rows}


def require_organiser(tournament: Tournament, player: Player) -> None:
    if tournament.organiser_id != player.id:
        require_visible(tournament, player)
        raise Problem(
            "forbidden", because("not_organiser", "Only the tournament's organiser can do that.")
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
