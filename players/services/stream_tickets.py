"""Stream tickets: a signed stand-in for a token, for browsers that cannot send a header.

Nothing is stored. A ticket names its token, and so dies with it.
"""

from datetime import datetime, timedelta
from uuid import UUID

from django.core import signing

from languages.messages import because
from liarsdice_server import timekeeping
from liarsdice_server.http.scopes import Credential
from liarsdice_server.problems import Problem

LASTS = timedelta(hours=12)
SALT = "stream-ticket"


def issue(credential: Credential) -> tuple[str, datetime]:
    expires_at = (credential.expires_at or timekeeping.now() + LASTS).replace(microsecond=0)
    claim = f"{credential.id.hex}.{int(expires_at.timestamp())}"
    if credential.member_id:
        claim += f".{credential.member_id.hex}"
    return signing.Signer(salt=SALT, sep=".~").sign(claim), expires_at


def read(ticket: str) -> tuple[UUID, UUID | None]:
    """Return the token's id and, for a service app's token, the id of the ticket's member."""
    try:
        claim = signing.Signer(salt=SALT, sep=".~").unsign(ticket)
        token_id, expires_at, *member = claim.split(".")
        if timekeeping.now().timestamp() < int(expires_at):
            return UUID(token_id), UUID(member[0]) if member else None
    except signing.BadSignature:
        pass
    raise Problem(
        "not_authenticated",
        because(
            "invalid_stream_ticket", "This ticket is not valid. POST /me/stream-tickets again."
        ),
    )
