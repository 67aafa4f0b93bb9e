"""What every game route does on the way in and out."""

import hashlib
import json
from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games.selectors import access
from games.selectors.views import game_view, metadata
from games.services.idempotency import IdempotencyKey
from games.store import Table
from liarsdice_server.http.fields import Strict, Text, parse
from liarsdice_server.http.inputs import Input
from liarsdice_server.http.scopes import PLAY, Credential
from liarsdice_server.problems import Problem, invalid
from players.authentication import caller, viewer
from players.models import Player

MAX_KEY_LENGTH = 255


class GameQuery(Strict):
    invite_code = Text(default="", max_length=100, help_text="Opens a private game to read.")


def read(
    serializer: type[Strict],
    request: Request,
    game_id: UUID,
    admit: Callable[[Table, Player], object] = access.require_seat,
) -> tuple[dict[str, Any], IdempotencyKey | None]:
    """The body and retry key of a write. A 404 or 403 comes before any fault in them."""
    try:
        fields = parse(serializer, request)
        return fields, idempotency_key_of(request, fields)
    except Problem:
        admit(access.find(game_id), caller(request))
        raise


def seated(request: Request, game_id: UUID, **_: object) -> None:
    access.require_seat(access.find(game_id), caller(request))


def idempotency_key_of(request: Request, fields: Any) -> IdempotencyKey | None:
    if isinstance(fields, Input):
        fields = fields.model_dump(exclude_defaults=True)
    key = request.META.get("HTTP_IDEMPOTENCY_KEY", "").strip()
    if len(key) > 1 and key[0] == key[-1] == '"':
        key = key[1:-1]
    if not key:
        return None
    if len(key) > MAX_KEY_LENGTH:
        raise invalid({"Idempotency-Key": [f"Use at most {MAX_KEY_LENGTH} characters."]})
    match = request.resolver_match
    assert match is not None
    asked = json.dumps([request.method, match.route, match.kwargs, fields], default=str)
    return IdempotencyKey(caller(request).id, key=_hash(key), fingerprint=_hash(asked))


def _hash(text: str) -> UUID:
    return UUID(bytes=hashlib.sha256(text.encode()).digest()[:16])


def visible_table(request: Request, game_id: UUID, query: Mapping[str, Any]) -> Table:
    return access.visible_table(
        game_id=game_id, viewer=viewer(request), invite_code=query["invite_code"]
    )


def show(request: Request, table: Table, status: int = 200) -> Response:
    """A token that cannot play gets the spectator's view, even of its holder's own game."""
    plays = isinstance(request.auth, Credential) and request.auth.allows(PLAY)
    view = game_view(table, viewer(request) if plays else None)
    if not plays:
        view["metadata"] = metadata(table.game, table.seats, viewer(request))
    return Response(view, status)
