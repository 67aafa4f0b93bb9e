"""Whom a player is sent to when the server cannot help them by itself."""

from django.conf import settings


def whom_to_ask() -> str:
    """Name the operator, in words that can follow "Ask"."""
    operator = "whoever runs this server"
    return f"{operator} ({settings.CONTACT})" if settings.CONTACT else operator
