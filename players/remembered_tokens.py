"""Lets a request that saves in one statement leave the check of its token to that statement."""

import time
from collections import OrderedDict

from django.db.models import CharField, F, UUIDField, Value
from django.db.models.functions import Coalesce
from rest_framework.request import Request

from languages import current
from liarsdice_server.db.batch import Statement
from liarsdice_server.db.prepared import Prepared, Slot
from liarsdice_server.http.language import asked_for
from players.authentication import BearerAuthentication, Identity
from players.models import Player, Token
from players.services import tokens

MOST_TOKENS = 500
# Only a look-up notes that a token is in use.
KEPT_SECONDS = 60

_STILL_GOOD = Prepared(
    lambda: Token.objects.alias(spoken=Coalesce("player__language", Value(""))).filter(
        id=Slot("id", UUIDField()), player__is_active=True, spoken=Slot("language", CharField())
    ),
    id=lambda: F("id"),
)

# By the digest of the Authorization header: when to forget it, who it is, and the check of that.
_known: OrderedDict[str, tuple[float, Identity, Statement]] = OrderedDict()


class RememberingAuthentication(BearerAuthentication):
    """Believes a personal token that was good a moment ago, with no query.

    The view must then save on condition that `unconfirmed` finds a row, or else call `confirm`,
    before it answers anything.
    """

    unconfirmed: Statement | None = None

    def identify(self, request: Request) -> Identity | None:
        self._key = tokens.digest_of(request.META.get("HTTP_AUTHORIZATION", ""))
        known = None if "HTTP_ACT_AS" in request.META else _known.get(self._key)
        if known and time.monotonic() < known[0]:
            _, believed, self.unconfirmed = known
            return believed
        identity = super().identify(request)
        if identity:
            self._remember(identity)
        return identity

    def _remember(self, identity: Identity) -> None:
        player, credential = identity
        if player and not (credential.delegated or credential.app_id):
            check = _STILL_GOOD.statement(id=credential.id, language=player.language or "")
            # Only what the check confirms is kept. Any other field would be read when it is used.
            kept = Player.from_db(
                player._state.db, ["id", "language"], [player.id, player.language]
            )
            _known.pop(self._key, None)
            _known[self._key] = time.monotonic() + KEPT_SECONDS, (kept, credential), check
            if len(_known) > MOST_TOKENS:
                _known.popitem(last=False)

    def confirm(self, request: Request) -> None:
        """Look the token up after all, if it was only believed. Raise if it is no longer good."""
        if self.unconfirmed:
            self.unconfirmed = None
            _known.pop(self._key, None)
            current.switch_to(asked_for(request))
            self.authenticate(request)
