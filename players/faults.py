"""What the validators of names, passwords and redirect URIs raise."""

from typing import cast

from django.core.exceptions import ValidationError

from languages.messages import Message


def unfit(message: Message) -> ValidationError:
    """Return an error that Django's forms can show, and whose reason the API can still read."""
    return ValidationError(cast(str, message))
