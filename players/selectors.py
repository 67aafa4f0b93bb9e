"""Accounts as the API shows them."""

from datetime import datetime
from typing import Annotated, TypedDict
from uuid import UUID

from players.models import Kind, Player, Token


class PlayerCard(TypedDict):
    """A player, as anyone sees them."""

    id: UUID
    username: str
    kind: Annotated[str, "`person`, `guest`, `bot` or `deleted`. More may come."]


class Account(PlayerCard):
    """Your own profile and settings."""

    email: str | None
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
    return {**card(player), "email": player.email or None, "created_at": player.created_at}


def token_card(token: Token, *, current: UUID) -> TokenCard:
    return {
        "id": token.id,
        "name": token.name,
        "scopes": token.scopes.split(),
        "created_at": token.created_at,
        "last_used_at": token.last_used_at,
        "current": token.id == current,
    }
