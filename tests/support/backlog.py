"""A large outbox, written in a few statements, and what a claim reads of it. Needs Django."""

from datetime import timedelta

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from notices import claims, courier
from notices.models import Delivery

# For each: the number of row n's lane, its series, and whether it is due.
SHAPES = {
    "for three hanging receivers": ("n %% 3", None, True),
    "behind the first of their series": ("3 + n %% 8", "n %% 80", True),
    "each for another receiver": ("100 + n", None, True),
    "not yet due": ("100 + n", None, False),
}


def add(shape, numbers, player_id):
    """One row for each number of the range. The lanes that many share have a message in flight."""
    lane, series, due = SHAPES[shape]
    if connection.vendor == "sqlite":
        uuid, at = "printf('%%08x%%024x', ({0}) * 2654435761 %% 4294967296, {0})", "%(at)s"
    else:
        uuid, at = "md5(({0})::text)::uuid", "%(at)s - n * interval '1 millisecond'"
    now = timezone.now()
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            WITH RECURSIVE numbers (n) AS (
                SELECT {numbers.start} UNION ALL SELECT n + 1 FROM numbers WHERE n < {numbers[-1]}
            )
            INSERT INTO players_delivery (
                id, webhook_id, series, seq, due_at, created_at,
                player_id, channel, kind, data, status, lease, attempts, result
            )
            SELECT {uuid.format("n")}, {uuid.format(lane)},
                {uuid.format(series) if series else "NULL"}, n, {at}, {at},
                %(player)s, 'webhook', 'test', '{{}}', 'pending', 'none', 0, ''
            FROM numbers
            """,
            {
                "at": connection.ops.adapt_datetimefield_value(
                    now + timedelta(days=-1 if due else 1)
                ),
                "player": Delivery._meta.pk.get_db_prep_value(player_id, connection),
            },
        )
    if "%" in lane:
        claims.lease(claims.heads_of(_last_lanes(numbers, uuid.format(lane))))


def _last_lanes(numbers, lane):
    some = " UNION ".join(f"SELECT {n} AS n" for n in numbers[-8:])
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT DISTINCT {lane} FROM ({some}) AS numbers", [])
        return [Delivery._meta.pk.to_python(lane) for (lane,) in cursor.fetchall()]


def claim():
    """As the courier makes one, but undone."""
    with transaction.atomic():
        claims.lease(claims.Search().heads()[: courier.MOST_IN_A_ROUND])
        transaction.set_rollback(True)


def plans_of_a_claim():
    """On Postgres: each step of each of its statements, as it ran."""
    with CaptureQueriesContext(connection) as queries:
        claim()
    steps = []
    with transaction.atomic(), connection.cursor() as cursor:
        for query in queries:
            if "players_delivery" in query["sql"]:
                cursor.execute(f"EXPLAIN (ANALYZE, FORMAT JSON) {query['sql']}")
                steps.append(cursor.fetchone()[0][0]["Plan"])
        transaction.set_rollback(True)
    for step in steps:
        steps += step.get("Plans", [])
    return steps


def work_of_a_claim():
    """Rows read on Postgres, and hundreds of instructions on SQLite."""
    if connection.vendor == "sqlite":
        hundreds = []
        connection.connection.set_progress_handler(lambda: hundreds.append(1), 100)
        claim()
        connection.connection.set_progress_handler(None, 0)
        return len(hundreds)
    return sum(
        (step["Actual Rows"] + step.get("Rows Removed by Filter", 0)) * step["Actual Loops"]
        for step in plans_of_a_claim()
        if "Relation Name" in step or "Index Name" in step
    )
