"""What a table offers to someone who is not playing at it: a seat, or a rematch."""

from typing import cast

from games.models import Invitation, Status
from games.selectors import access, shapes
from games.store import Table
from liarsdice_server.http.problem_shapes import Reason
from players.models import Player
from players.selectors import card


def seat_offer(table: Table, viewer: Player | None) -> shapes.SeatOffer | None:
    if viewer is None or table.game.status != Status.WAITING or table.seat_of(viewer):
        return None
    refusal = access.refusal_to_seat(table, viewer)
    asked = viewer.invitations.filter(game=table.game.id, status=Invitation.Status.OPEN)
    invitation = None if refusal else asked.select_related("inviter").first()
    return {
        "can_join": refusal is None,
        "refusal": refusal.detail if refusal else None,
        "refusal_reason": cast(Reason, refusal.message.as_data()) if refusal else None,
        "invited_by": card(invitation.inviter) if invitation else None,
        "seat_held": refusal is None and table.game.holds_seat_for(viewer.id),
    }


def rematch_status(table: Table, viewer: Player | None) -> str | None:
    if table.game.rematch_id is None or viewer is None or not table.seat_of(viewer):
        return None
    rematch = access.find(table.game.rematch_id)
    if rematch.game.over and not rematch.game.started_at:
        return "lapsed"
    if rematch.seat_of(viewer):
        return "joined"
    has_room = rematch.game.status == Status.WAITING
    return "open" if has_room and not access.refusal_to_seat(rematch, viewer) else "closed"
