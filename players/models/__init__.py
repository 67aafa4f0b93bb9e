"""Accounts, and what belongs to them."""

from players.models.accounts import FormerName, Kind, NameClaim, Player, Token
from players.models.audit import AuditCutoff, AuditEntry
from players.models.blocks import Block
from players.models.oauth import AppSignIn
from players.models.ratings import Rating, RatingChange
from players.models.service_apps import AppShutdown, ServiceApp, ServiceToken
from players.models.sign_up_links import SignUpLink

__all__ = [
    "AppShutdown",
    "AppSignIn",
    "AuditCutoff",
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
    "SignUpLink",
    "Token",
]
