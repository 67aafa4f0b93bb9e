"""Fields of the account routes."""

from typing import Annotated

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from pydantic import AfterValidator, BeforeValidator, Field

from languages.messages import because
from liarsdice_server.http.faults import from_django
from liarsdice_server.http.field_types import Text, TextOrBlank, checked_by, read_text
from liarsdice_server.http.inputs import KEEPS_BLANK
from players import names, passwords
from players.services import naming


def _check_username(username: str) -> None:
    try:
        names.validate(username)
    except ValidationError as fault:
        said = from_django(fault)
        if nearest := naming.nearest_free(username):
            said = [
                because(
                    "unfit_username",
                    "{fault} Try “{suggestion}”.",
                    fault=said[0],
                    suggestion=nearest,
                )
            ]
        raise ValueError(*said) from None


_USERNAME = (
    AfterValidator(names.tidy),
    checked_by(_check_username),
    Field(
        description=f"{names.MIN_LENGTH} to {names.MAX_LENGTH} letters, digits, `_`, `-` or `.`."
    ),
)
NewUsername = Annotated[Text, *_USERNAME]
NewUsernameOrBlank = Annotated[TextOrBlank, *_USERNAME]


def _read_password(value: object) -> str:
    # This comes before the length checks, so that they too are the same for every keyboard.
    return passwords.normalize(read_text(value, trim=False))


Password = Annotated[
    str, Field(max_length=passwords.MAX_LENGTH), BeforeValidator(_read_password), KEEPS_BLANK
]
NewPassword = Annotated[
    Password, Field(min_length=passwords.MIN_LENGTH), checked_by(passwords.validate)
]
EmailOrBlank = Annotated[TextOrBlank, Field(max_length=254), checked_by(validate_email)]
InvitationOrBlank = Annotated[
    TextOrBlank,
    Field(
        max_length=500,
        description="An invitation link, or its code. A new account needs one where `GET /site`"
        " gives `registration` as `invite`.",
    ),
]
