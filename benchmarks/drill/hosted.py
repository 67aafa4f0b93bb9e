"""Postgres as people host it: a pooler, a primary and its synchronous standby."""

from pathlib import Path

from tests.support.pooler import PgBouncer
from tests.support.processes import Deployment, Process
from tests.support.services import Postgres, Redis
from tests.support.standby import Standby


class Hosted(Deployment):
    """What `start` starts is behind PgBouncer. Later processes list both servers instead."""

    def __init__(
        self,
        data_dir: str | Path,
        primary: Postgres,
        url: str,
        redis: Redis,
        env: dict[str, str] | None = None,
    ) -> None:
        self.postgres, self.redis = primary, redis
        self.standby = Standby(primary)
        self.pooler = PgBouncer(primary, pool_size=20, host=redis.host)
        self._direct_url = self.standby.either(url)
        super().__init__(data_dir, self.pooler.in_front_of(url), redis.url, env)

    def start_database(self) -> None:
        # Or a primary that restarts could drop WAL that its standby has yet to fetch.
        self.postgres.configure("wal_keep_size", "128MB")
        # Commits wait for the standby, which by default looks for its primary only every 5 seconds.
        self.postgres.configure("wal_retrieve_retry_interval", "250ms")
        self.standby.start()
        self.pooler.start()

    def start(self) -> Process:
        self.start_database()
        server = super().start()
        self.env["DATABASE_URL"] = self._direct_url
        return server

    def fail_over(self) -> None:
        """The primary is lost with its disk, and a new standby then takes its address."""
        lost, self.postgres = self.postgres, self.standby
        lost.close()
        self.postgres.promote()
        # Play goes on while the new standby is copied. The next failover waits until it is in step.
        self.postgres.configure("synchronous_standby_names", "")
        self.pooler.point_at(self.postgres)
        self.standby = Standby(self.postgres)
        self.standby.port = lost.port
        self.standby.start()

    def close(self) -> None:
        super().close()
        for service in (self.pooler, self.standby, self.postgres):
            service.close()
