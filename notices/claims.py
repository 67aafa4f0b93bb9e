"""Finds the first due row of each free lane, and leases it, at a cost that no backlog raises.

Reading due rows in order would mean reading all that wait for a hanging receiver. So a search
reads a fixed number of them from each end, and looks at as many more lanes in turn, stepping from
one to the next in an index. It keeps nothing in the database that a crash could leave wrong.
"""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction

from liarsdice_server import timekeeping
from liarsdice_server.db import connections
from notices.models import Delivery

LEASE = timedelta(seconds=20)
WINDOW = 500
FIRST_LANE = UUID(int=0)

LANE = "COALESCE(webhook_lane, webhook_id, subscription_id, player_id)"
_DUE = f"SELECT {LANE} AS lane FROM {{delivery_due}} WHERE due_at <= %(now)s ORDER BY due_at"
_COUNT = f"SELECT count(*) FROM ({_DUE} DESC LIMIT {WINDOW}) AS due"
_NEWEST = f"SELECT lane FROM ({_DUE} DESC LIMIT {WINDOW}) AS newest"
_OLDEST = f"SELECT lane FROM ({_DUE} LIMIT {WINDOW}) AS oldest"
_WALK = f"""
    WITH RECURSIVE walk (lane, steps) AS (
        SELECT %(after)s, 0
        UNION ALL
        SELECT (
            SELECT {LANE} FROM {{delivery_in_lane}}
            WHERE due_at IS NOT NULL AND {LANE} > walk.lane ORDER BY {LANE} LIMIT 1
        ), steps + 1
        FROM walk WHERE lane IS NOT NULL AND steps < {WINDOW}
    )
    SELECT lane FROM walk WHERE steps > 0 ORDER BY steps
"""
# Three conditions are put so that only one index can serve them, whatever the statistics say. With
# `=` for `>=`, `IN` for `ANY`, or no COALESCE around the time, Postgres may read every due row.
_FIRSTS = f"""
    SELECT (
        SELECT id FROM {{delivery_in_lane}} WHERE due_at IS NOT NULL AND {LANE} >= lanes.lane
        ORDER BY {LANE}, due_at, id LIMIT 1
    ) FROM lanes
"""
_AMONG_FIRSTS = {"postgresql": f"= ANY (ARRAY({_FIRSTS}))", "sqlite": f"IN ({_FIRSTS})"}
_HEADS = f"""
    WITH lanes (lane) AS ({{lanes}})
    SELECT id, {LANE}, channel, attempts FROM players_delivery
    WHERE id {{among_firsts}}
    AND COALESCE(due_at <= %(now)s, false)
    AND {LANE} NOT IN (
        SELECT {LANE} FROM {{delivery_leased}}
        WHERE lease IN ('claimed', 'sending') AND due_at > %(now)s AND due_at <= %(latest)s
    )
    ORDER BY due_at
"""


class Head(NamedTuple):
    """The first due row of a lane in which no courier holds a lease."""

    id: UUID
    lane: UUID
    channel: str
    attempts: int


def lane_of(row: Delivery) -> UUID:
    return row.webhook_lane or row.webhook_id or row.subscription_id or row.player_id


def heads_of(lanes: Collection[UUID]) -> list[Head]:
    """Return the first due row of each of these lanes that is free, the longest due first."""
    return _heads(timekeeping.now(), lanes) if lanes else []


class Search:
    def __init__(self) -> None:
        self._walked_to = FIRST_LANE

    def heads(self, also: Collection[UUID] = ()) -> list[Head]:
        """Return the first due row of every free lane, or of some if very many rows are due."""
        now = timekeeping.now()
        [(due,)] = _rows(_COUNT, now=now)
        if due < WINDOW:
            return _heads(now, (), _NEWEST) if due else []
        walked = [_uuid(lane) for (lane,) in _rows(_WALK, after=self._walked_to) if lane]
        self._walked_to = walked[-1] if len(walked) == WINDOW else FIRST_LANE
        return _heads(now, [*also, *walked], _NEWEST, _OLDEST)


def lease(heads: Sequence[Head]) -> list[Delivery]:
    """Lease the rows that no other courier has taken, and return them as they were before."""
    if not heads:
        return []
    now = timekeeping.now()
    with transaction.atomic():
        named = Delivery.objects.filter(id__in=[head.id for head in heads])
        free = named.select_for_update(skip_locked=True)
        rows = [row for row in free if row.due_at and row.due_at <= now]
        taken = Delivery.objects.filter(id__in=[row.id for row in rows])
        taken.update(due_at=now + LEASE, lease=Delivery.Lease.CLAIMED)
    return rows


def renew(rows: Iterable[Delivery]) -> None:
    named = Delivery.objects.filter(id__in=[row.id for row in rows])
    named.exclude(lease=Delivery.Lease.NONE).update(due_at=timekeeping.now() + LEASE)


def _heads(now: datetime, lanes: Collection[UUID], *windows: str) -> list[Head]:
    named = {f"lane{number}": lane for number, lane in enumerate(lanes)}
    values = ", ".join(f"(%({name})s)" for name in named)
    # In a subquery, or SQLite would count each value towards its limit on the terms of a UNION.
    listed = [f"SELECT * FROM (VALUES {values}) AS named"] if named else []
    sql = _HEADS.replace("{lanes}", " UNION ".join([*listed, *windows]))
    sql = sql.replace("{among_firsts}", _AMONG_FIRSTS[connections.current().vendor])
    rows = _rows(sql, now=now, latest=now + 2 * LEASE, **named)
    return [Head(_uuid(id), _uuid(lane), channel, tried) for id, lane, channel, tried in rows]


def _rows(sql: str, **values: datetime | UUID) -> list[Any]:
    """In `sql`, an index's name in braces stands for the table, as read through that index."""
    database = connections.current()
    sqlite = database.vendor == "sqlite"
    tables = {
        index.name: f"players_delivery INDEXED BY {index.name}" if sqlite else "players_delivery"
        for index in Delivery._meta.indexes
    }
    params = {
        name: database.ops.adapt_datetimefield_value(value)
        if isinstance(value, datetime)
        else Delivery._meta.pk.get_db_prep_value(value, database)
        for name, value in values.items()
    }
    with database.cursor() as cursor:
        cursor.execute(sql.format_map(tables), params)
        return list(cursor.fetchall())


def _uuid(value: UUID | str) -> UUID:
    return UUID(value) if isinstance(value, str) else value
