"""Accounts, and what belongs to them."""

from players.models.accounts import FormerName, Kind, NameClaim, Player, Token
from players.models.audit import AuditEntry
from players.models.blocks import Block
from players.models.oauth import AppSignIn
from players.models.ratings import Rating, RatingChange
from players.models.service_apps import AppShutdown, ServiceApp, ServiceToken

__all__ = [
    "AppShutdown",
    "AppSignIn",
    "AuditEntry",
    "Block",
    "FormerName",
    "Kind",
    "NameClaim",
    "Player",
    "Rating",
    "RatingChange",
    "ServiceApp",
    "ServiceToken",
    "Token",
]
