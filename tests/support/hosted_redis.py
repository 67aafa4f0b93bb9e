"""A Redis as hosts offer it: behind TLS, with a user of limited rights."""

import re

import redis

from tests.support.checkout import ROOT
from tests.support.services import Redis, free_port
from tests.support.tls import self_signed

# Awkward for a URL.
PASSWORD, ENCODED = "p;a/s@s+%", "p;a%2Fs%40s+%25"


class HostedRedis(Redis):
    """`url` stays the plain one, with every right."""

    def __init__(self):
        super().__init__()
        self.tls_port, self.certificate = free_port(), self.folder / "localhost.pem"
        self_signed("localhost", self.certificate)

    def tls_url(self, query, host="localhost"):
        return f"rediss://liarsdice:{ENCODED}@{host}:{self.tls_port}?{query}"

    def grant(self, *changes):
        """Give the user the rights that the manual lists, and then these changes."""
        manual = (ROOT / "docs/operators/operations.md").read_text()
        [rights] = re.findall(r"^ACL SETUSER liarsdice (.*)", manual, re.MULTILINE)
        with redis.Redis.from_url(self.url) as client:
            rules = ["reset", *rights.replace("PASSWORD", PASSWORD).split(), *changes]
            client.execute_command("ACL", "SETUSER", "liarsdice", *rules)

    def _command(self):
        return [
            *super()._command(),
            *("--tls-port", str(self.tls_port), "--tls-auth-clients", "no"),
            *("--tls-cert-file", self.certificate, "--tls-key-file", self.certificate),
        ]
