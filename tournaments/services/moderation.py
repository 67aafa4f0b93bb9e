"""Reporting a tournament's name and description, and what an operator can do about them."""

from uuid import UUID

from django.db import transaction

from languages.messages import because, in_english
from liarsdice_server import limits, timekeeping
from liarsdice_server.problems import Problem
from players.models import AuditEntry, Player
from tournaments.models import Tournament, TournamentReport
from tournaments.selectors import access
from tournaments.services import editing, ending


def report(tournament: Tournament, player: Player, reason: str, invite_code: str) -> None:
    """Report its words. A player has one report on it, which new words open again."""
    access.require_visible(tournament, player, invite_code)
    seen = {"name": tournament.name, "description": tournament.description}
    own = tournament.reports.filter(reporter=player)
    if own.filter(**seen).exists() or own.filter(handled_at=None).exists():
        return
    limits.spend(("message", player.id))
    own.delete()
    tournament.reports.create(reporter=player, reason=reason, created_at=timekeeping.now(), **seen)


@transaction.atomic
def cancel(*, actor: Player, reason: str, tournament_id: UUID, keep_name: bool = False) -> None:
    """Cancel a tournament, and erase its name and description unless told to keep them.

    Notices are worded when they are sent, so none will carry an erased name.
    """
    tournament = access.lock(tournament_id)
    if actor.entries.filter(tournament=tournament).exists():
        raise Problem(
            "forbidden",
            because("operator_is_entrant", "You play in this tournament. Ask another operator."),
        )
    access.require_unfinished(tournament)
    if not keep_name:
        editing.erase_words(tournament)
    ending.cancel(tournament, because="operator")
    _audit(actor, reason, tournament, "cancel_tournament")


@transaction.atomic
def reset_words(*, actor: Player, reason: str, tournament_id: UUID) -> None:
    tournament = access.lock(tournament_id)
    if not (tournament.name or tournament.description):
        raise Problem(
            "forbidden",
            because(
                "tournament_name_already_reset", "That tournament's name has been reset already."
            ),
        )
    editing.erase_words(tournament)
    _audit(actor, reason, tournament, "reset_tournament_name")


@transaction.atomic
def dismiss_report(*, actor: Player, reason: str, tournamentreport_id: int) -> None:
    """Close every open report on the same tournament."""
    reported = TournamentReport.objects.filter(id=tournamentreport_id).first()
    if reported is None:
        raise Problem("not_found", in_english("There is no such report."))
    tournament = access.lock(reported.tournament_id)
    if access.runs(tournament, actor):
        raise Problem("forbidden", in_english("You run this tournament. Ask another operator."))
    if not tournament.reports.filter(handled_at=None).update(handled_at=timekeeping.now()):
        raise Problem("forbidden", in_english("No report on that tournament is open."))
    _audit(actor, reason, tournament, "dismiss_tournament_report")


def _audit(actor: Player, reason: str, tournament: Tournament, action: str) -> None:
    detail = f"Tournament {tournament.id}"
    AuditEntry.objects.create(actor=actor, action=action, detail=detail, reason=reason)
