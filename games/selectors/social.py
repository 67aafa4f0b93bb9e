"""Invitations, quick-match tickets and table talk, as their owners see them."""

from datetime import datetime
from typing import Annotated, TypedDict
from uuid import UUID

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from games.engine.dice import commitment_to
from games.models import Invitation, Message, Report, Seat, Status, Ticket
from games.selectors import access, listings
from games.selectors.pauses import Pauses
from games.selectors.shapes import GameSummary
from games.store import Table
from languages.messages import because
from liarsdice_server.problems import Problem
from players.models import Block, Player
from players.selectors import PlayerCard, card


class InvitationCard(TypedDict):
    """Accept it by joining the game; no invite code is needed."""

    game_id: UUID
    game: GameSummary
    inviter: PlayerCard
    player: PlayerCard


class TableInvitation(TypedDict):
    """An invitation, as those at the table see it."""

    player: PlayerCard
    inviter: PlayerCard
    status: Annotated[str, "`open`, `accepted`, `declined` or `withdrawn`."]
    seat_held: bool
    created_at: datetime


class TicketCard(TypedDict):
    id: UUID
    status: Annotated[str, "`waiting`, `matched`, `cancelled` or `expired`."]
    game_id: Annotated[UUID | None, "Null until matched."]
    game: Annotated[UUID | None, "The same as `game_id`."]
    max_seats: int
    rules: str
    turn_seconds: int
    allow_vacation: bool
    entropy: str
    commitment: Annotated[str | None, "The game's, if this is the last of its tickets to arrive."]
    created_at: datetime
    expires_at: Annotated[datetime, "While it waits, each pause that ends puts this off."]
    paused: Annotated[bool, "It is waiting, and can neither match nor expire during maintenance."]


class MessageCard(TypedDict):
    id: UUID
    game_id: UUID
    number: Annotated[int, "Rises through a game's talk; give the last one back as `after`."]
    player: PlayerCard
    text: Annotated[str, "Plain text. Never treat it as markup."]
    at: datetime


class ReportCard(TypedDict):
    message_id: UUID
    created_at: datetime


def can_be_accepted() -> Q:
    """Return the condition for an invitation that its player could take up now."""
    invited, table = OuterRef("player"), OuterRef("game")
    apart = (
        Block.objects.filter(player=invited, blocked=OuterRef("inviter")),
        Block.objects.filter(player=invited, blocked__seats__game=table),
        Block.objects.filter(blocked=invited, player__seats__game=table),
        Block.objects.filter(player=invited, blocked=OuterRef("game__manager")),
        Block.objects.filter(blocked=invited, player=OuterRef("game__manager")),
        Seat.objects.filter(player=invited, game=table),
    )
    return Q(
        *(~Exists(rows) for rows in apart),
        status=Invitation.Status.OPEN,
        game__status=Status.WAITING,
    )


def invitations_of(player: Player) -> QuerySet[Invitation]:
    return (
        player.invitations.filter(can_be_accepted())
        .select_related("inviter")
        .prefetch_related(Prefetch("game", listings.listed()))
        .order_by("-created_at", "id")
    )


def invitations_to(table: Table) -> QuerySet[Invitation]:
    sent = Invitation.objects.filter(game=table.game.id).select_related("player", "inviter")
    return sent.order_by("created_at", "id")


def table_invitation(table: Table, invitation: Invitation) -> TableInvitation:
    status = invitation.status
    if table.seat_of(invitation.player):
        status = "accepted"
    elif status == Invitation.Status.LEFT:
        status = "withdrawn" if access.was_removed(table, invitation.player) else "declined"
    elif status == Invitation.Status.OPEN and table.game.status != Status.WAITING:
        status = "withdrawn"
    return {
        "player": card(invitation.player),
        "inviter": card(invitation.inviter),
        "status": status,
        "seat_held": table.game.holds_seat_for(invitation.player_id),
        "created_at": invitation.created_at,
    }


def invitation_card(game: GameSummary, inviter: Player, player: Player) -> InvitationCard:
    return {"game_id": game["id"], "game": game, "inviter": card(inviter), "player": card(player)}


def received_card(invitation: Invitation) -> InvitationCard:
    game = listings.summary(invitation.game, invitation.player)
    return invitation_card(game, invitation.inviter, invitation.player)


def tickets_of(player: Player) -> QuerySet[Ticket]:
    current = (Ticket.Status.WAITING, Ticket.Status.MATCHED)
    return player.tickets.filter(status__in=current).order_by("-created_at", "id")


def ticket(player: Player, ticket_id: UUID) -> Ticket:
    found = player.tickets.filter(id=ticket_id).first()
    if found is None:
        raise Problem(
            "not_found",
            because(
                "no_such_ticket", "You have no such ticket. GET /api/v1/matchmaking lists yours."
            ),
        )
    return found


def ticket_card(ticket: Ticket) -> TicketCard:
    waiting, wait = ticket.status == Ticket.Status.WAITING, (ticket.created_at, ticket.expires_at)
    pauses = Pauses.after(ticket.created_at) if waiting else Pauses.of([])
    lapsed = waiting and pauses.is_over(*wait)
    return {
        "id": ticket.id,
        "status": Ticket.Status.EXPIRED if lapsed else ticket.status,
        "game_id": ticket.game_id,
        "game": ticket.game_id,
        "max_seats": ticket.max_seats,
        "rules": ticket.preset,
        "turn_seconds": ticket.turn_seconds,
        "allow_vacation": ticket.allow_vacation,
        "entropy": ticket.entropy,
        "commitment": commitment_to(bytes.fromhex(ticket.seed)) if ticket.seed else None,
        "created_at": ticket.created_at,
        "expires_at": pauses.put_off(*wait),
        "paused": pauses.paused and not lapsed,
    }


def messages_for(reader: Player) -> QuerySet[Message]:
    """Return the messages that are not hidden from the reader. Filter them by a game of theirs."""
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


def reports_by(player: Player, game_id: UUID) -> QuerySet[Report]:
    return player.reports.filter(message__game=game_id).order_by("id")


def report_card(report: Report) -> ReportCard:
    assert report.message_id is not None
    return {"message_id": report.message_id, "created_at": report.created_at}
