"""What a confirmation page says about its subject, so that nobody acts on the wrong one."""

from django.db.models import Model

from clubs.models import Club, ClubReport
from dashboard import clocks, wording
from games.models import Game, Message, Report, Seat, Status
from games.store.loading import open_maintenance
from notices.models import Delivery
from players.models import Player, ServiceApp, SignUpLink
from players.services import roles, service_apps
from tournaments.models import RANKED, Tournament, TournamentReport


def role_of(player: Player) -> str:
    """Return the player's role. This makes no query if their groups were prefetched."""
    if player.is_superuser:
        return "superuser"
    held = (group.name for group in player.groups.all() if group.name in roles.POWERS)
    return next(held, "operator" if player.is_staff else roles.NONE)


def facts_about(subject: Model | None) -> dict[str, object]:
    match subject:
        case Game():
            return _game(subject)
        case Seat():
            return {"Player to remove": subject.player.username, **_game(subject.game)}
        case Tournament():
            return {
                "Tournament": subject.title,
                "Organiser": subject.organiser.username,
                "Status": subject.get_status_display(),
                "Entrants": subject.entrants.filter(RANKED).count(),
            }
        case TournamentReport():
            return {
                "Tournament": subject.name,
                "Description": subject.description or "None",
                "Reported by": subject.reporter.username,
                "Complaint": subject.reason or "None given",
            }
        case Club():
            return {
                "Club": subject.title,
                "Description": subject.description or "None",
                "Members": subject.memberships.count(),
            }
        case ClubReport():
            return {
                **facts_about(subject.club),
                "Reported by": subject.reporter.username,
                "Complaint": subject.reason or "None given",
            }
        case Player():
            return {"Player": subject.username, "Account": subject.kind, "Role": role_of(subject)}
        case ServiceApp():
            return {
                "App": subject.registration.name,
                "Owner": service_apps.owner_of(subject).username,
                "Client id": subject.id,
                "Players": subject.members.count(),
            }
        case SignUpLink():
            return {"For": subject.label, "Used": f"{subject.uses} of {subject.max_uses}"}
        case Message():
            return {"Said by": subject.player.username, "Message": subject.text}
        case Report():
            erased = {"Message": "Erased with its author's account, or for its age"}
            return {
                **(facts_about(subject.message) if subject.message else erased),
                "Reported by": subject.reporter.username,
                "Complaint": subject.reason or ("None given" if subject.message else "Erased"),
            }
        case Delivery():
            return {
                "For": subject.player.username,
                "Delivery": f"{wording.plain(subject.kind).capitalize()}, by {subject.channel}",
                "Attempts": subject.attempts,
                "Last result": str(subject.result_sentence),
            }
    return {"Games in play": Game.objects.filter(status=Status.ACTIVE).count()}


def _game(game: Game) -> dict[str, object]:
    names = dict(game.seats.order_by("number").values_list("number", "player__username"))
    facts: dict[str, object] = {"Game": game.id, "Players": ", ".join(names.values())}
    if game.turn_seat is not None:
        facts["Turn"] = f"{game.turn_number}, {names[game.turn_seat]} to move"
        facts["Deadline"] = _deadline(game)
    return facts


def _deadline(game: Game) -> str:
    if game.due_at:
        why = ", when time is called" if game.limit_cuts_turn else ""
        return f"{game.due_at:%Y-%m-%d %H:%M:%S} UTC{why}"
    causes = (
        pause.why + (f", until {pause.until:%Y-%m-%d %H:%M} UTC" if pause.until else "")
        for pause in clocks.pauses_of(game, maintenance=open_maintenance().exists())
    )
    return f"Paused {' and '.join(causes)}"
