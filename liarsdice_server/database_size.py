"""How big the database is, and how fast it grows."""

from datetime import UTC, timedelta
from typing import NamedTuple

from django.db import connection

from liarsdice_server import timekeeping
from liarsdice_server.models import SizeReading

DAY, WINDOW = timedelta(days=1), timedelta(days=30)
QUERIES = {
    "postgresql": "SELECT pg_database_size(current_database())",
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()",
}


class Growth(NamedTuple):
    size: int
    # None until there is a reading from a day ago.
    bytes_a_day: int | None
    days: int


def measure() -> int:
    with connection.cursor() as cursor:
        cursor.execute(QUERIES[connection.vendor])
        return int(cursor.fetchone()[0])


def record() -> None:
    now = timekeeping.now()
    if not SizeReading.objects.filter(vendor=connection.vendor, at__gt=now - DAY).exists():
        SizeReading.objects.create(at=now, vendor=connection.vendor, size=measure())
        SizeReading.objects.filter(at__lt=now - WINDOW).delete()


def growth() -> Growth:
    """Compare the size with the oldest reading, in one query."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT ({QUERIES[connection.vendor]}), past.at, past.size FROM (SELECT 1) AS one"
            f" LEFT JOIN {SizeReading._meta.db_table} AS past ON past.vendor = %s"
            " ORDER BY past.at LIMIT 1",
            [connection.vendor],
        )
        size, then, size_then = cursor.fetchone()
    # SQLite's times come with no zone.
    days = (timekeeping.now() - then.replace(tzinfo=UTC)) / DAY if then else 0
    if days < 1:
        return Growth(size, None, 0)
    return Growth(size, round((size - size_then) / days), round(days))
