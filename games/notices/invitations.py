"""The notices for a player who is asked to a table, or removed from one."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Annotated, NotRequired, TypedDict
from uuid import UUID

from games.models import Origin, Removal, Status
from games.notices.base import EMAIL, PUSH, WEBHOOK, Data, GameNotice, table_of
from games.notices.wording import labelled
from games.selectors.access import was_removed
from games.selectors.social import can_be_accepted
from games.store import Table
from languages.messages import Message, because, because_n
from notices.kinds import ExternalId
from notices.models import Delivery
from players.models import Player

REMOVED = because("notice_removed", "You were removed from a table")


class RemovalNews(TypedDict):
    game_id: UUID
    player_id: Annotated[UUID, "Whom it is for."]
    external_id: NotRequired[ExternalId]


class InvitationNews(RemovalNews):
    from_player_id: UUID


class InvitationNotice(GameNotice):
    shape = InvitationNews
    from_player: Message
    # For when the inviter's account is gone.
    from_someone: Message

    def title(self, row: Delivery, players: Sequence[Player]) -> Message:
        return self.titles([row])[0]

    def titles(self, rows: Sequence[Delivery]) -> Sequence[Message]:
        ids = [UUID(row.data["from_player_id"]) for row in rows]
        found = Player.objects.in_bulk(ids)
        return [
            self.from_player(player=labelled(found[id])) if id in found else self.from_someone
            for id in ids
        ]

    def addressed(self, table: Table) -> Iterator[tuple[Player, Data]]:
        for invitation in table.announcements.invitations:
            ids = {
                "game_id": invitation.game_id,
                "player_id": invitation.player_id,
                "from_player_id": invitation.inviter_id,
            }
            yield invitation.player, {name: str(value) for name, value in ids.items()}

    def brief(self, row: Delivery, table: Table) -> list[Message]:
        if table.game.holds_seat_for(row.player_id):
            return [because("notice_seat_held", "A seat is held for you.")]
        taken = because_n(
            "notice_seats_taken",
            "{count} of {seats} seats are taken.",
            "{count} of {seats} seats are taken.",
        )
        return [taken(count=len(table.seats), seats=table.game.max_seats)]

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


def _offers_rematch(table: Table) -> bool:
    """Say whether this change offers a rematch. Later invitations to it are ordinary ones."""
    return table.is_new and table.game.origin == Origin.REMATCH


class Invited(InvitationNotice):
    name = "invitation"
    summary = "You are invited to a table"
    switch = "invitations"
    from_player = because("notice_invitation", "{player} invites you to a game")
    from_someone = because("notice_invitation_from_someone", "Someone invites you to a game")

    def channels_for(self, table: Table, player: Player) -> tuple[str, ...]:
        return (WEBHOOK,) if _offers_rematch(table) else self.channels


class RematchOffered(InvitationNotice):
    """Webhooks hear of it as `invitation`."""

    name = "rematch"
    summary = "You are offered a rematch"
    channels = (EMAIL, PUSH)
    switch = "rematches"
    from_player = because("notice_rematch", "{player} invites you to a rematch")
    from_someone = because("notice_rematch_from_someone", "Someone invites you to a rematch")

    def channels_for(self, table: Table, player: Player) -> tuple[str, ...]:
        return self.channels if _offers_rematch(table) else ()


class Removed(GameNotice):
    name = "removed"
    summary = "You were removed from a table before its start"
    shape = RemovalNews
    switch = "invitations"

    def addressed(self, table: Table) -> Iterator[tuple[Player, Data]]:
        for row in table.unsaved.added:
            if isinstance(row, Removal):
                yield row.player, {"game_id": str(row.game_id), "player_id": str(row.player_id)}

    def title(self, row: Delivery, players: Sequence[Player]) -> Message:
        return REMOVED

    def titles(self, rows: Sequence[Delivery]) -> Sequence[Message]:
        return [REMOVED] * len(rows)

    def stale(self, row: Delivery) -> str | None:
        return None if was_removed(table_of(row), row.player) else "The player was invited back"
