"""What has been done to an action's subject already, read from the audit log.

A button carries the id of the newest entry when its page was drawn. A later entry on the same
matter is either this form's own first copy or a colleague's work, and both stop the action.
"""

from django.contrib.auth.models import Permission
from django.db.models import Model, Q

from clubs.models import Club, ClubReport
from clubs.services import moderation as club_moderation
from dashboard import wording
from dashboard.actions.action import Action
from dashboard.times import relative
from games.models import Game, Message, Report, Seat
from notices.models import Delivery
from players.models import AuditEntry, Player, ServiceApp, SignUpLink
from players.services import admission
from players.services.service_apps import audit_detail
from tournaments.models import Tournament

# The actions in a group settle the same matter.
RIVALS = (
    {"extend_deadline", "resolve_turn"},
    {"suspend", "reinstate"},
    {"approve_app", "withdraw_app"},
    {"hide_message", "dismiss_report"},
    {"retry_delivery", "dismiss_delivery"},
    {"post_notice", "end_notice"},
    {"reset_club_name", "dismiss_club_report"},
    {"pause_clocks", "resume_clocks"},
)


def lock_out_other_operators() -> None:
    """Keep other operators waiting until the transaction ends. No player takes this lock."""
    row = Permission.objects.filter(content_type__app_label="players", codename="operate")
    list(row.select_for_update(of=("self",), no_key=True))


def latest(action: Action, subject: Model | None) -> AuditEntry | None:
    matter = next((group for group in RIVALS if action.name in group), {action.name})
    found = _about(subject) & Q(action__in=matter)
    if isinstance(subject, Game | Seat):
        game_id = subject.id if isinstance(subject, Game) else subject.game_id
        found |= Q(game_id=game_id, action="cancel_game")
    return _newest(found)


def removal_of(seat_id: str) -> AuditEntry | None:
    """Return the audit entry for a removal, which is all that is left of a deleted seat."""
    return _newest(Q(action="remove_player", detail=f"Seat {seat_id}"))


def _newest(found: Q) -> AuditEntry | None:
    return AuditEntry.objects.filter(found).select_related("actor").order_by("-id").first()


def _about(subject: Model | None) -> Q:
    match subject:
        case Game():
            return Q(game_id=subject.id)
        case Seat():
            return Q(game_id=subject.game_id, player_id=subject.player_id)
        case Tournament():
            return Q(detail=wording.tournament_detail(subject.id))
        case Club():
            return Q(detail=club_moderation.audit_detail(subject.id))
        case ClubReport():
            return _about(subject.club)
        case Player():
            return Q(player_id=subject.id)
        case ServiceApp():
            return Q(detail=audit_detail(subject.id))
        case SignUpLink():
            return Q(detail=admission.audit_detail(subject.id))
        case Message():
            return Q(game_id=subject.game_id, detail=f"Message {subject.number}")
        case Report(message=None):
            return Q(game_id=subject.game_id, detail=f"Report {subject.id}")
        case Report():
            return _about(subject.message)
        case Delivery():
            return Q(player_id=subject.player_id, detail__endswith=str(subject.id))
    return Q(game_id=None)


def told(entry: AuditEntry, reader: Player) -> str:
    who = entry.actor.username if entry.actor else "Someone at the command line"
    particulars = wording.particulars(entry).lower()
    return (
        f"{'You' if entry.actor == reader else who} already {wording.deed(entry.action)}"
        f"{f' ({particulars})' if particulars else ''} {relative(entry.at)}."
    )
