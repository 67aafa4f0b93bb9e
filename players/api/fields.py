"""Fields of the account routes."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from rest_framework import serializers
from rest_framework.fields import empty

from liarsdice_server.http.fields import Text
from players import names, passwords


class NewUsername(Text):
    def __init__(self, **kwargs: Any) -> None:
        about = f"{names.MIN_LENGTH} to {names.MAX_LENGTH} letters, digits, `_`, `-` or `.`."
        super().__init__(validators=[names.validate], help_text=about, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        return names.tidy(super().to_internal_value(data))


class Password(Text):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(trim_whitespace=False, max_length=passwords.MAX_LENGTH, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        # Before the length checks, so that they too are the same for every keyboard.
        return passwords.one_form(super().to_internal_value(data))


class NewPassword(Password):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_length=passwords.MIN_LENGTH, **kwargs)

    def run_validation(self, data: Any = empty) -> Any:
        password = super().run_validation(data)
        try:
            passwords.validate(password)
        except ValidationError as error:
            raise serializers.ValidationError(error.messages) from None
        return password


class Email(Text):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=254, validators=[validate_email], **kwargs)
