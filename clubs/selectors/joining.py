"""Who may join a club."""

from datetime import timedelta

from clubs.models import Admission, Club, Role
from languages.messages import because
from liarsdice_server import timekeeping
from liarsdice_server.problems import Problem
from players.models import Block, Player

# After a no, from either side, the other cannot ask again for this long.
ASK_AGAIN_AFTER = timedelta(days=7)
BARRED = because("barred_from_club", "You are barred from this club.")


def said_no_lately(admission: Admission, status: str) -> bool:
    return admission.status == status and timekeeping.now() < admission.created_at + ASK_AGAIN_AFTER


def refusal_to_join(club: Club, player: Player) -> Problem | None:
    """Return the reason why somebody who is not a member may not join or ask to, if any."""
    admission = club.admissions.filter(player=player).first()
    if admission and admission.status == Admission.Status.BARRED:
        return Problem("forbidden", BARRED)
    if admission and club.approval and said_no_lately(admission, Admission.Status.REFUSED):
        turned_down = because(
            "club_request_refused",
            "Your request to join was turned down. You can ask again a week after that.",
        )
        return Problem("forbidden", turned_down)
    owners = club.memberships.filter(role=Role.OWNER).values_list("player", flat=True)
    if Block.objects.between(player.id, list(owners)).exists():
        apart = because("cannot_join_club", "You cannot join this club. Find or make another.")
        return Problem("forbidden", apart)
    return None
