"""Reporting a club's words, and what an operator can do about them."""

from uuid import UUID

from django.db import transaction

from clubs import hooks
from clubs.models import Club
from clubs.selectors import access
from clubs.services import running
from languages.messages import in_english
from liarsdice_server import limits, timekeeping
from liarsdice_server.problems import Problem
from players.models import AuditEntry, Player


def report(club: Club, player: Player, reason: str = "", invite_code: str = "") -> None:
    """Report the club. A player has one report on it, which new words open again."""
    if not access.may_see(club, player, invite_code):
        raise access.no_such_club()
    more = [words for each in hooks.words_of.call_all(club) for words in each]
    seen = {"name": club.name, "description": "\n\n".join(filter(None, [club.description, *more]))}
    if club.reports.filter(reporter=player, **seen).exists():
        return
    limits.spend(("message", player.id))
    fresh = {"reason": reason, "created_at": timekeeping.now(), "handled_at": None}
    # An open report keeps the words that it was made about.
    club.reports.filter(reporter=player, handled_at__isnull=False).delete()
    club.reports.get_or_create(reporter=player, defaults=seen | fresh)


@transaction.atomic
def reset_words(*, actor: Player, reason: str, club_id: UUID) -> None:
    club = access.lock(club_id)
    running.erase_words(club)
    _close_reports(club)
    _audit(actor, reason, club, "reset_club_name")


@transaction.atomic
def dismiss_reports(*, actor: Player, reason: str, club_id: UUID) -> None:
    club = access.lock(club_id)
    if access.may_organise(club.id, actor):
        raise Problem("forbidden", in_english("You run this club. Ask another operator."))
    if not _close_reports(club):
        raise Problem("forbidden", in_english("No report on that club is open."))
    _audit(actor, reason, club, "dismiss_club_reports")


@transaction.atomic
def close(*, actor: Player, reason: str, club_id: UUID) -> None:
    club = access.lock(club_id)
    running.close(club)
    _audit(actor, reason, club, "close_club")


def _close_reports(club: Club) -> int:
    return club.reports.filter(handled_at=None).update(handled_at=timekeeping.now())


def _audit(actor: Player, reason: str, club: Club, action: str) -> None:
    AuditEntry.objects.create(actor=actor, action=action, detail=f"Club {club.id}", reason=reason)
