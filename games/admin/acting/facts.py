"""What a confirmation page says about its subject, so that nobody acts on the wrong one."""

from django.db.models import Model

from games.models import Game, Message, Report, Seat, Status
from players.models import Delivery, Player
from players.services import roles


def facts_about(subject: Model | None) -> dict[str, object]:
    match subject:
        case Game():
            return _game(subject)
        case Seat():
            return {"Player to remove": subject.player.username, **_game(subject.game)}
        case Player():
            role = "superuser" if subject.is_superuser else roles.held_by(subject)
            return {"Player": subject.username, "Account": subject.kind, "Role": role}
        case Message():
            return {"Said by": subject.player.username, "Message": subject.text}
        case Report():
            return {
                **facts_about(subject.message),
                "Reported by": subject.reporter.username,
                "Complaint": subject.reason or "None given",
            }
        case Delivery():
            return {
                "For": subject.player.username,
                "Delivery": f"{subject.channel}, {subject.kind}",
                "Attempts": subject.attempts,
            }
    return {"Games in play": Game.objects.filter(status=Status.ACTIVE).count()}


def _game(game: Game) -> dict[str, object]:
    names = dict(game.seats.order_by("number").values_list("number", "player__username"))
    facts: dict[str, object] = {"Game": game.id, "Players": ", ".join(names.values())}
    if game.turn_seat is not None:
        facts["Turn"] = f"{game.turn_number}, {names[game.turn_seat]} to move"
        facts["Deadline"] = f"{game.deadline:%Y-%m-%d %H:%M:%S} UTC" if game.deadline else "Paused"
    return facts
