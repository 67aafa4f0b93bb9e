"""Has the database find the webhooks and browsers that a notice goes to, as it writes the outbox.

So whoever makes a notice reads nothing about its receivers, and the rows can be part of the very
statement that saves a change.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple, Protocol
from uuid import UUID
from zlib import crc32

from django.db.models import CharField, DateTimeField, Field, IntegerField, JSONField, UUIDField

from liarsdice_server.db import connections
from liarsdice_server.db.batch import Statement
from liarsdice_server.db.keys import ordered_uuid

# A service app's webhook serves many games, so it has several lanes. A game keeps to one of them.
APP_LANES = 8
# Both databases limit the number of values in a statement.
MOST_IN_A_STATEMENT = 2000


class User(Protocol):
    """As much of the user model as it takes to address a notice."""

    @property
    def id(self) -> UUID: ...

    @property
    def app_id(self) -> UUID | None: ...

    @property
    def email_confirmed(self) -> bool: ...

    def wants(self, channel: str, switch: str | None) -> bool: ...


class Notice(NamedTuple):
    """News on one channel. It becomes an outbox row for each receiver there that wants it."""

    kind: str
    channel: str
    data: Mapping[str, Any]
    created_at: datetime
    due_at: datetime
    # None for news of a whole app, whose rows then belong to the app's owner.
    player_id: UUID | None
    # If it is set, this app's webhooks are told, and not the player's own.
    app_id: UUID | None
    # If it is set, no other webhook is told.
    only_webhook_id: UUID | None = None
    series: UUID | None = None
    seq: int | None = None


_COLUMNS: Mapping[str, Field[Any, Any]] = {
    "kind": CharField(),
    "channel": CharField(),
    "data": JSONField(),
    "created_at": DateTimeField(),
    "due_at": DateTimeField(),
    "player_id": UUIDField(),
    "app_id": UUIDField(),
    "only_webhook_id": UUIDField(),
    "series": UUIDField(),
    "seq": IntegerField(),
    # The first 12 digits of each row's id, which hold the time, as in `ordered_uuid`.
    "id_start": CharField(),
    # Two digits, which replace the last two of an app's webhook's id to name one of its lanes.
    "lane_end": CharField(),
}
_INSERT = """
    INSERT INTO players_delivery (
        id, player_id, webhook_id, subscription_id, webhook_lane, kind, channel, data,
        created_at, due_at, series, seq, status, lease, attempts, result
    )
    SELECT
        {new_id}, COALESCE(notice.player_id, hook.player_id), hook.id, browser.id,
        CASE WHEN notice.app_id IS NOT NULL THEN {lane} END, kind, channel, data,
        notice.created_at, due_at, series, seq, 'pending', 'none', 0, ''
    FROM (SELECT {names} FROM (VALUES {values}) AS given) AS notice
    LEFT JOIN players_webhook AS hook ON channel = 'webhook'
        AND (hook.player_id = notice.player_id OR hook.service_app_id = notice.app_id)
        AND COALESCE(hook.service_app_id, hook.player_id)
            = COALESCE(notice.app_id, notice.player_id)
        AND (only_webhook_id IS NULL OR only_webhook_id = hook.id)
        AND hook.disabled_at IS NULL
        AND {find}(' ' || hook.events || ' ', ' ' || kind || ' ') > 0
    LEFT JOIN notices_pushsubscription AS browser ON channel = 'push'
        AND browser.player_id = notice.player_id
    WHERE CASE channel
        WHEN 'webhook' THEN hook.id IS NOT NULL
        WHEN 'push' THEN browser.id IS NOT NULL
        ELSE true
    END"""
_DIALECTS = {
    "postgresql": {
        "new_id": "(id_start || right(replace(gen_random_uuid()::text, '-', ''), 20))::uuid",
        "lane": "(left(hook.id::text, -2) || lane_end)::uuid",
        "find": "strpos",
    },
    "sqlite": {
        "new_id": "id_start || lower(hex(randomblob(10)))",
        "lane": "substr(hook.id, 1, 30) || lane_end",
        "find": "instr",
    },
}


def inserts(notices: Sequence[Notice]) -> Iterator[Statement]:
    """Yield the statements that put these notices in the outbox. As a rule there is one."""
    database = connections.current()
    for start in range(0, len(notices), MOST_IN_A_STATEMENT):
        part = notices[start : start + MOST_IN_A_STATEMENT]
        params = [
            field.get_db_prep_save(value, database)
            for notice in part
            for field, value in zip(_COLUMNS.values(), _values(notice), strict=True)
        ]
        yield Statement(_sql(database.vendor, len(part)), params)


def _values(notice: Notice) -> tuple[Any, ...]:
    lane = crc32(str(notice.data.get("game_id")).encode()) % APP_LANES
    return *notice, ordered_uuid().hex[:12], f"{lane:02x}"


@lru_cache(maxsize=32)
def _sql(vendor: str, count: int) -> str:
    database = connections.current()
    # Postgres takes a column that holds only nulls for text, unless it is told the type.
    slots = ", ".join(
        f"%s::{field.db_type(database)}" if vendor == "postgresql" else "%s"
        for field in _COLUMNS.values()
    )
    names = ", ".join(f"column{number} AS {name}" for number, name in enumerate(_COLUMNS, 1))
    return _INSERT.format(
        names=names, values=", ".join([f"({slots})"] * count), **_DIALECTS[vendor]
    )
