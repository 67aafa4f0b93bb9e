"""Accounts, and what belongs to them."""

from players.models.accounts import Kind, NameClaim, Player, Token
from players.models.audit import AuditEntry
from players.models.outbox import AccountMail, Delivery, Notice, Webhook
from players.models.standing import Block, Rating, RatingChange

__all__ = [
    "AccountMail",
    "AuditEntry",
    "Block",
    "Delivery",
    "Kind",
    "NameClaim",
    "Notice",
    "Player",
    "Rating",
    "RatingChange",
    "Token",
    "Webhook",
]
