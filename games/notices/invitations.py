"""The notices for a player who is asked to a table, or removed from one."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, NotRequired, TypedDict
from uuid import UUID

from games.models import Origin, Removal, Status
from games.notices.base import EMAIL, PUSH, WEBHOOK, Data, GameNotice, table_of
from games.notices.wording import labelled
from games.selectors.access import was_removed
from games.selectors.social import can_be_accepted
from games.store import Table
from notices.kinds import ExternalId
from notices.models import Delivery
from players.models import Player


class RemovalNews(TypedDict):
    game_id: UUID
    player_id: Annotated[UUID, "Whom it is for."]
    external_id: NotRequired[ExternalId]


class InvitationNews(RemovalNews):
    from_player_id: UUID


class InvitationNotice(GameNotice):
    shape = InvitationNews

    def addressed(self, table: Table) -> Iterator[tuple[Player, Data]]:
        for invitation in table.announcements.invitations:
            ids = {
                "game_id": invitation.game_id,
                "player_id": invitation.player_id,
                "from_player_id": invitation.inviter_id,
            }
            yield invitation.player, {name: str(value) for name, value in ids.items()}

    def brief(self, row: Delivery, table: Table) -> str:
        if table.game.holds_seat_for(row.player_id):
            return "A seat is held for you."
        return f"{len(table.seats)} of {table.game.max_seats} seats are taken."

    def expires(self, row: Delivery) -> datetime | None:
        return table_of(row).game.wake_at

    def stale(self, row: Delivery) -> str | None:
        table = table_of(row)
        if table.game.over:
            return "The game is over"
        if table.seat_of(row.player):
            return "The player has joined"
        if table.game.status != Status.WAITING:
            return "The game has started"
        closed = row.player.invitations.filter(~can_be_accepted(), game=table.game.id)
        return "The invitation is no longer open" if closed.exists() else None


def _inviter(row: Delivery) -> str:
    inviter = Player.objects.filter(id=row.data["from_player_id"]).first()
    return labelled(inviter) if inviter else "Someone"


def _offers_rematch(table: Table) -> bool:
    """Say whether this change offers a rematch. Later invitations to it are ordinary ones."""
    return table.is_new and table.game.origin == Origin.REMATCH


class Invited(InvitationNotice):
    name = "invitation"
    summary = "You are invited to a table"
    switch = "invitations"

    def channels_for(self, table: Table, player: Player) -> tuple[str, ...]:
        return (WEBHOOK,) if _offers_rematch(table) else self.channels

    def title(self, row: Delivery, table: Table) -> str:
        return f"{_inviter(row)} invites you to a game"


class RematchOffered(InvitationNotice):
    """Webhooks hear of it as `invitation`."""

    name = "rematch"
    summary = "You are offered a rematch"
    channels = (EMAIL, PUSH)
    switch = "rematches"

    def channels_for(self, table: Table, player: Player) -> tuple[str, ...]:
        return self.channels if _offers_rematch(table) else ()

    def title(self, row: Delivery, table: Table) -> str:
        return f"{_inviter(row)} invites you to a rematch"


class Removed(GameNotice):
    name = "removed"
    summary = "You were removed from a table before its start"
    shape = RemovalNews
    switch = "invitations"

    def addressed(self, table: Table) -> Iterator[tuple[Player, Data]]:
        for row in table.unsaved.added:
            if isinstance(row, Removal):
                yield row.player, {"game_id": str(row.game_id), "player_id": str(row.player_id)}

    def title(self, row: Delivery, table: Table) -> str:
        return "You were removed from a table"

    def stale(self, row: Delivery) -> str | None:
        return None if was_removed(table_of(row), row.player) else "The player was invited back"
