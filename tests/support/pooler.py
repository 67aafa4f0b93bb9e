"""A real PgBouncer, by default in transaction mode."""

import signal
from contextlib import suppress

import psycopg

from tests.support.services import LOOPBACK, Service, system_program


class PgBouncer(Service):
    stop_signals = {"fast": signal.SIGTERM, "immediate": signal.SIGKILL}

    def __init__(self, postgres, pool_size=4, host=LOOPBACK, mode="transaction"):
        super().__init__(host)
        self._pool_size, self._mode = pool_size, mode
        (self.folder / "users").write_text(f'"postgres" "{postgres.password}"\n')
        self.point_at(postgres)
        self._give_up_root()

    def point_at(self, postgres):
        """As a failover does, without dropping its clients."""
        self._postgres = postgres
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = {self.host}\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = plain\nauth_file = users\n"
            f"pool_mode = {self._mode}\ndefault_pool_size = {self._pool_size}\n"
            # Each transaction then meets another session, even when there is only one client.
            "server_round_robin = 1\n"
            # It would otherwise shun a Postgres that has restarted for 15 seconds.
            "server_login_retry = 1\n"
        )
        if self.running:
            self._process.send_signal(signal.SIGHUP)

    def in_front_of(self, url):
        """The pooled URL of one of that server's databases."""
        return url.replace(f"@{LOOPBACK}:{self._postgres.port}/", f"@{self.host}:{self.port}/")

    def _command(self):
        return [system_program("pgbouncer"), "pgbouncer.ini"]

    def _answers(self):
        url = self.in_front_of(self._postgres.url)
        with suppress(psycopg.OperationalError), psycopg.connect(url, connect_timeout=2):
            return True
        return False
