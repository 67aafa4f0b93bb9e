"""Invitations, quick-match tickets and table talk, as their owners see them."""

from datetime import datetime
from typing import Annotated, TypedDict
from uuid import UUID

from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.utils import timezone

from games.models import Invitation, Message, Seat, Status, Ticket
from games.selectors import listings
from games.selectors.shapes import GameSummary
from liarsdice_server.problems import Problem
from players.models import Block, Player
from players.selectors import PlayerCard, card


class InvitationCard(TypedDict):
    """Accept it by joining the game; no invite code is needed."""

    game_id: UUID
    game: GameSummary
    inviter: PlayerCard
    player: PlayerCard


class TicketCard(TypedDict):
    id: UUID
    status: Annotated[str, "`waiting`, `matched`, `cancelled` or `expired`."]
    game: Annotated[UUID | None, "The game's id, once matched."]
    max_seats: int
    rules: str
    turn_seconds: int
    created_at: datetime
    expires_at: datetime


class MessageCard(TypedDict):
    id: UUID
    game_id: UUID
    number: Annotated[int, "Rises through a game's talk; give the last one back as `after`."]
    player: PlayerCard
    text: Annotated[str, "Plain text. Never treat it as markup."]
    at: datetime


def invitations_of(player: Player) -> QuerySet[Invitation]:
    blocked = Block.objects.filter(player=player, blocked=OuterRef("inviter"))
    seated = Seat.objects.filter(player=player, game=OuterRef("game"))
    return (
        player.invitations.filter(~Exists(blocked), ~Exists(seated), game__status=Status.WAITING)
        .select_related("inviter")
        .prefetch_related(Prefetch("game", listings.listed()))
        .order_by("-created_at", "id")
    )


def invitation_card(game: GameSummary, inviter: Player, player: Player) -> InvitationCard:
    return {"game_id": game["id"], "game": game, "inviter": card(inviter), "player": card(player)}


def received_card(invitation: Invitation) -> InvitationCard:
    game = listings.summary(invitation.game, invitation.player)
    return invitation_card(game, invitation.inviter, invitation.player)


def tickets_of(player: Player) -> QuerySet[Ticket]:
    standing = (Ticket.Status.WAITING, Ticket.Status.MATCHED)
    return player.tickets.filter(status__in=standing).order_by("-created_at", "id")


def ticket(player: Player, ticket_id: UUID) -> Ticket:
    found = player.tickets.filter(id=ticket_id).first()
    if found is None:
        raise Problem("not_found", "You have no such ticket. GET /api/v1/matchmaking lists yours.")
    return found


def ticket_card(ticket: Ticket) -> TicketCard:
    lapsed = ticket.status == Ticket.Status.WAITING and ticket.expires_at <= timezone.now()
    return {
        "id": ticket.id,
        "status": Ticket.Status.EXPIRED if lapsed else ticket.status,
        "game": ticket.game_id,
        "max_seats": ticket.max_seats,
        "rules": ticket.preset,
        "turn_seconds": ticket.turn_seconds,
        "created_at": ticket.created_at,
        "expires_at": ticket.expires_at,
    }


def messages_for(reader: Player) -> QuerySet[Message]:
    """Narrow it to games in which the reader sits."""
    blocked = Block.objects.filter(player=reader, blocked=OuterRef("player"))
    return Message.objects.filter(~Exists(blocked), hidden=False).select_related("player")


def message_card(message: Message) -> MessageCard:
    return {
        "id": message.id,
        "game_id": message.game_id,
        "number": message.number,
        "player": card(message.player),
        "text": message.text,
        "at": message.created_at,
    }
