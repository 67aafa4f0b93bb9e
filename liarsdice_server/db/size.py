"""How big the database is, and how fast it grows."""

from datetime import timedelta
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet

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


def _readings() -> QuerySet[SizeReading]:
    return SizeReading.objects.filter(vendor=connection.vendor)


def record() -> None:
    now = timekeeping.now()
    if not _readings().filter(at__gt=now - DAY).exists():
        SizeReading.objects.create(at=now, vendor=connection.vendor, size=measure())
        SizeReading.objects.filter(at__lt=now - WINDOW).delete()


def growth() -> Growth:
    size, oldest = measure(), _readings().order_by("at").first()
    days = (timekeeping.now() - oldest.at) / DAY if oldest else 0
    if oldest is None or days < 1:
        return Growth(size, None, 0)
    return Growth(size, round((size - oldest.size) / days), round(days))
