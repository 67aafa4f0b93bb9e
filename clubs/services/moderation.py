"""Reporting a club's words, and what an operator can do about them."""

from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from clubs import hooks
from clubs.models import Club, ClubReport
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
def dismiss_report(*, actor: Player, reason: str, clubreport_id: int) -> None:
    """Dismiss a report, along with the others on its club."""
    found = open_reports().filter(id=clubreport_id).first()
    if found is None:
        raise Problem("not_found", in_english("That report is no longer open."))
    club = access.lock(found.club_id)
    if access.may_organise(club.id, actor):
        raise Problem("forbidden", in_english("You run this club. Ask another operator."))
    _close_reports(club)
    _audit(actor, reason, club, "dismiss_club_report")


@transaction.atomic
def close(*, actor: Player, reason: str, club_id: UUID) -> None:
    club = access.lock(club_id)
    running.close(club)
    _audit(actor, reason, club, "close_club")


def open_reports() -> QuerySet[ClubReport]:
    return ClubReport.objects.filter(handled_at=None)


def _close_reports(club: Club) -> None:
    open_reports().filter(club=club).update(handled_at=timekeeping.now())


def _audit(actor: Player, reason: str, club: Club, action: str) -> None:
    detail = audit_detail(club.id)
    AuditEntry.objects.create(actor=actor, action=action, detail=detail, reason=reason)


def audit_detail(club_id: UUID) -> str:
    return f"Club {club_id}"
