"""Adds the seats of ended games to their players' kept totals. No move waits for it."""

import time
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db import connection, transaction
from django.db.models import F, Model

from games.models import NEVER, Career, Rivalry, Seat
from games.selectors import careers
from games.services.pruning import BATCH, PAUSE_SECONDS


def count_ended_seats(*, seconds: float = 2) -> None:
    """Count seats for up to so many seconds, and leave the rest for the next run."""
    until = time.monotonic() + seconds
    while _count_some() == BATCH and time.monotonic() < until:
        time.sleep(PAUSE_SECONDS)


def _count_some() -> int:
    due = Seat.objects.filter(counted=False, game_ended_at__lt=NEVER)
    if not due.exists():
        return 0
    with transaction.atomic():
        held = due.order_by("game_ended_at").select_for_update(no_key=True, skip_locked=True)
        seats = Seat.objects.filter(id__in=list(held.values_list("id", flat=True)[:BATCH]))
        _add(Career, careers.CAREER, careers.careers_in(seats))
        _add(Rivalry, careers.RIVALRY, careers.rivalries_in(seats, player__gt=F("player")))
        return seats.update(counted=True)


def _add(model: type[Model], totals: Collection[str], rows: Iterable[Sequence[Any]]) -> None:
    """Add the rows to the kept totals.

    This is SQL because the ORM's upsert can only replace a value. The rows are sorted so that two
    runs cannot deadlock.
    """
    table, fields = model._meta.db_table, model._meta.concrete_fields
    columns = [field.attname for field in fields]
    sums = ", ".join(f"{name} = {table}.{name} + excluded.{name}" for name in totals)
    statement = (
        f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))})"
        f" ON CONFLICT ({', '.join(columns[: -len(totals)])}) DO UPDATE SET {sums}"
    )
    values = [
        [
            field.get_db_prep_save(value, connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in sorted(map(tuple, rows))
    ]
    with connection.cursor() as cursor:
        cursor.executemany(statement, values)
