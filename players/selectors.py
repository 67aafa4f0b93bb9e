"""Accounts as the API shows them."""

from datetime import datetime, timedelta
from typing import Annotated, TypedDict
from uuid import UUID

from django.conf import settings
from django.utils import timezone

from players.models import Kind, Player, Token


class PlayerCard(TypedDict):
    """A player, as anyone sees them."""

    id: UUID
    username: str
    kind: Annotated[str, "`person`, `guest`, `bot` or `deleted`. More may come."]


class Vacation(TypedDict):
    away_until: Annotated[datetime | None, "Null unless you are away now."]
    days_left: Annotated[float, "Of this calendar year's allowance."]
    days_a_year: int


class MailPreferences(TypedDict):
    turns: Annotated[bool, "Mail when it is your turn."]
    reminders: Annotated[bool, "Mail when your time is running out."]
    invitations: Annotated[bool, "Mail when you are invited to a table."]


class Account(PlayerCard):
    """Your own profile and settings."""

    email: str | None
    email_confirmed: Annotated[bool, "Until it is, the address gets only its confirmation."]
    mail: MailPreferences
    created_at: datetime


class TokenCard(TypedDict):
    id: UUID
    name: str
    scopes: list[str]
    created_at: datetime
    last_used_at: Annotated[datetime | None, "Right to within an hour."]
    current: Annotated[bool, "This is the token that made the request."]


def card(player: Player) -> PlayerCard:
    username = "deleted" if player.kind == Kind.DELETED else player.username
    return {"id": player.id, "username": username, "kind": player.kind}


def account(player: Player) -> Account:
    return {
        **card(player),
        "email": player.email or None,
        "email_confirmed": player.email_confirmed,
        "mail": {
            "turns": player.mail_turns,
            "reminders": player.mail_reminders,
            "invitations": player.mail_invitations,
        },
        "created_at": player.created_at,
    }


def away_until(player: Player) -> datetime | None:
    return player.away_until if player.away_until and player.away_until > timezone.now() else None


def vacation_spent(player: Player, now: datetime) -> timedelta:
    return player.vacation_spent if player.vacation_year == now.year else timedelta()


def vacation_left(player: Player, now: datetime) -> timedelta:
    return max(timedelta(days=settings.VACATION_DAYS) - vacation_spent(player, now), timedelta())


def vacation(player: Player) -> Vacation:
    return {
        "away_until": away_until(player),
        "days_left": round(vacation_left(player, timezone.now()) / timedelta(days=1), 3),
        "days_a_year": settings.VACATION_DAYS,
    }


def token_card(token: Token, *, current: UUID) -> TokenCard:
    return {
        "id": token.id,
        "name": token.name,
        "scopes": token.scopes.split(),
        "created_at": token.created_at,
        "last_used_at": token.last_used_at,
        "current": token.id == current,
    }
