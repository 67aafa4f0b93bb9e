"""Whom a player is sent to when the server cannot help them by itself."""

from django.conf import settings

from languages.messages import Worded, t


def whom_to_ask() -> Worded:
    """Name the operator, as the value of a sentence. Programs get the contact, or null."""
    if contact := settings.CONTACT:
        return Worded(contact, lambda: t("whoever runs this server ({contact})", contact=contact))
    return Worded(None, lambda: t("whoever runs this server"))
