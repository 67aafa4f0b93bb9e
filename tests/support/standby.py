"""A real synchronous standby."""

import psycopg

from tests.support.services import Postgres
from tests.support.waiting import wait_until


class Standby(Postgres):
    """Once it has started, the primary commits nothing without it. So use a throwaway primary."""

    def __init__(self, primary):
        super().__init__(fsync=primary.fsync)
        self.primary, self.password = primary, primary.password
        self._promoted = False

    def either(self, url):
        """Given a database's URL on the primary, one that lists both servers."""
        host = f"127.0.0.1:{self.primary.port}"
        return url.replace(host, f"{host},127.0.0.1:{self.port}")

    def start(self):
        super().start()
        if not self._promoted:
            self.primary.configure("synchronous_standby_names", "*")
            with psycopg.connect(self.primary.url, autocommit=True) as link:
                in_step = "SELECT 1 FROM pg_stat_replication WHERE sync_state = 'sync'"
                wait_until(lambda: link.execute(in_step).fetchone(), timeout=30)
        return self

    def promote(self):
        with psycopg.connect(self.url, autocommit=True) as link:
            assert link.execute("SELECT pg_promote()").fetchone() == (True,)
        self._promoted = True

    def _initialise(self):
        options = "--pgdata=data --write-recovery-conf --checkpoint=fast --no-sync --no-manifest"
        copy = [self.binaries() / "pg_basebackup", f"--dbname={self.primary.url}", *options.split()]
        if self._spawn(copy).wait():
            raise RuntimeError(f"pg_basebackup failed:\n{self.log}")
