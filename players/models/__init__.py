"""Accounts, and what belongs to them."""

from players.models.accounts import Kind, NameClaim, Player, Token
from players.models.outbox import Delivery, Notice, Webhook

__all__ = ["Delivery", "Kind", "NameClaim", "Notice", "Player", "Token", "Webhook"]
