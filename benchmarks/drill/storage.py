"""What a drill's play added to Postgres."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import psycopg

from tests.support.processes import Deployment

TABLES = "SELECT relname, pg_table_size(relid), pg_indexes_size(relid) FROM pg_stat_user_tables"


class Sizes(NamedTuple):
    """In bytes, by table. Rows include TOAST, and dead ones that vacuum has not yet reused."""

    rows: Counter[str]
    indexes: Counter[str]
    wal: int


def direct_url(deployment: Deployment) -> str:
    """Of its database on the present primary, past any pooler."""
    return deployment.postgres.url_of(deployment.database_url.rpartition("/")[2])


def measure(deployment: Deployment) -> Sizes:
    with psycopg.connect(direct_url(deployment)) as link:
        tables = link.execute(TABLES).fetchall()
        # The position carries on across a failover.
        [(wal,)] = link.execute("SELECT pg_current_wal_lsn() - '0/0'")
    rows = Counter({name: size for name, size, _ in tables})
    return Sizes(rows, Counter({name: size for name, _, size in tables}), int(wal))


def for_each_move(before: Sizes, after: Sizes, moves: int) -> Iterator[str]:
    rows, indexes = after.rows - before.rows, after.indexes - before.indexes

    def line(name: str, *sizes: int) -> str:
        return f"  {name:<34}" + "".join(f"{size / moves:>9.0f}" for size in (*sizes, sum(sizes)))

    yield f"{'Bytes for each move in the logs':<36}{'rows':>9}{'indexes':>9}{'both':>9}"
    for name, size in (rows + indexes).most_common():
        if size >= moves:
            yield line(name, rows[name], indexes[name])
    yield line("All tables", rows.total(), indexes.total())
    wal = (after.wal - before.wal) / moves
    yield f"  {'WAL, with whole pages after checkpoints':<52}{wal:>9.0f}"
