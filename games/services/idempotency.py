"""Idempotency keys: a request that comes twice takes effect once.

Nothing is looked up on the way in. A repeat is either refused, because play has moved on, or
collides with the first one's receipt; only then is the receipt read.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar
from uuid import UUID

from django.db import IntegrityError

from games.models import Receipt
from languages.messages import because
from liarsdice_server import timekeeping
from liarsdice_server.problems import Problem

T = TypeVar("T")

KEPT_FOR = timedelta(hours=48)
# A receipt with this fingerprint answers whatever request has its key. A release that changes how
# requests are hashed gives it to the stored receipts, by a migration.
ANY_REQUEST = UUID(int=0)


@dataclass(frozen=True, slots=True)
class IdempotencyKey:
    player_id: UUID
    key: UUID
    fingerprint: UUID

    def receipt(self, subject: UUID) -> Receipt:
        return Receipt(
            player_id=self.player_id,
            key=self.key,
            fingerprint=self.fingerprint,
            subject=subject,
            created_at=timekeeping.now(),
        )


def once(
    idempotency_key: IdempotencyKey | None, act: Callable[[], T], replay: Callable[[UUID], T]
) -> T:
    """Run `act`, which must write the receipt; if that was done before, `replay` its subject."""
    try:
        return act()
    except (Problem, IntegrityError) as failure:
        if idempotency_key is None:
            raise
        receipt = Receipt.objects.filter(
            player=idempotency_key.player_id, key=idempotency_key.key
        ).first()
        if receipt is None:
            raise
        if receipt.fingerprint in (idempotency_key.fingerprint, ANY_REQUEST):
            return replay(receipt.subject)
        if isinstance(failure, Problem) and failure.status in (400, 403, 404):
            raise
        raise key_reused() from None


def key_reused() -> Problem:
    return Problem(
        "idempotency_key_reused",
        because(
            "key_used_for_another_request",
            "This Idempotency-Key was used for another request. Use a new key for each one.",
        ),
    )
