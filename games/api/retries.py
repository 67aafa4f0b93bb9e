"""Reads the Idempotency-Key of a request, by which a retry is known."""

import hashlib
import json
from uuid import UUID

from rest_framework.request import Request

from games.services.idempotency import IdempotencyKey
from liarsdice_server.http.endpoints import idempotency_header
from liarsdice_server.http.inputs import Input
from players.authentication import caller


def idempotency_key_of(request: Request, body: Input) -> IdempotencyKey | None:
    """Return the key with a hash of what is asked, or None if the request has no key.

    Fields at their defaults are left out of the hash, so a release that adds one changes no hash.
    """
    key, match = idempotency_header(request), request.resolver_match
    if not (key and match):
        return None
    asked = [request.method, match.route, match.kwargs, body.model_dump(exclude_defaults=True)]
    text = json.dumps(asked, default=str, sort_keys=True)
    return IdempotencyKey(caller(request).id, key=_hash(key), fingerprint=_hash(text))


def _hash(text: str) -> UUID:
    return UUID(bytes=hashlib.sha256(text.encode()).digest()[:16])
