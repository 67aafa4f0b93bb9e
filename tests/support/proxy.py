"""A real nginx, with either of the configurations that operators are given."""

import os
import re
import signal
import socket
import ssl
from contextlib import suppress

from tests.support.checkout import ROOT
from tests.support.services import Service, free_port, system_program
from tests.support.tls import self_signed

FOLDERS = "".join(
    f"{kind}_temp_path {kind};\n" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
)


def _adapted(configuration, changes):
    for theirs, ours in changes.items():
        configuration, found = re.subn(theirs, ours, configuration)
        assert found, f"The configuration no longer has {theirs}"
    return configuration


class _Proxy(Service):
    stop_signals = {"fast": signal.SIGTERM, "immediate": signal.SIGKILL}

    @property
    def access_log(self):
        return (self.folder / "access.log").read_text()

    def _command(self):
        files = ("-p", self.folder, "-c", "nginx.conf", "-e", "stderr")
        return [system_program("nginx"), *files, "-g", "daemon off; master_process off; pid pid;"]

    def _answers(self):
        with suppress(OSError), socket.create_connection((self.host, self.port), timeout=2):
            return True
        return False


class Nginx(_Proxy):
    """Runs deploy/nginx-site.conf at other addresses and paths. Clients verify it by `trust`."""

    def __init__(self, server_port):
        super().__init__()
        self.url = f"https://localhost:{self.port}"
        self.certificate = self.folder / "localhost.pem"
        self_signed("localhost", self.certificate)
        self.trust = ssl.create_default_context(cafile=self.certificate)
        site = (ROOT / "deploy/nginx-site.conf").read_text()
        changes = {
            r"listen 443": f"listen 127.0.0.1:{self.port}",
            r"listen 80": f"listen 127.0.0.1:{free_port()}",
            r"listen \[::\].*": "",
            r"/etc/letsencrypt/\S+pem": str(self.certificate),
            r"/var/log/nginx/dice\.log": str(self.folder / "access.log"),
            r"127\.0\.0\.1:8000": f"127.0.0.1:{server_port}",
            r"dice\.example": "localhost",
        }
        (self.folder / "nginx.conf").write_text(
            "error_log stderr; events {}\n"
            f"http {{\naccess_log off;\n{FOLDERS}{_adapted(site, changes)}}}\n"
        )


class Balancer(_Proxy):
    """Runs deploy/nginx.conf. Only its addresses and paths are changed."""

    def __init__(self, host, servers):
        """`servers` gives a host and port for each name in the file."""
        super().__init__(host)
        self.servers = servers
        self._names = {f"{host}:{port}": name for name, (host, port) in servers.items()}
        changes = {
            "listen 8080": f"listen {self.host}:{self.port}",
            "/dev/stdout": str(self.folder / "access.log"),
            r"\nhttp {": f"\nerror_log stderr;\nhttp {{\n{FOLDERS}",
            **{f"{name}:8000": address for address, name in self._names.items()},
        }
        shipped = (ROOT / "deploy/nginx.conf").read_text()
        (self.folder / "nginx.conf").write_text(_adapted(shipped, changes))

    def server_of(self, game):
        """The name of the one that last answered a request about it."""
        with (self.folder / "access.log").open("rb") as log:
            log.seek(max(0, log.seek(0, os.SEEK_END) - 2_000_000))
            answered = re.findall(rf"/games/{game}\S* 20\d .* (\S+)\n", log.read().decode())
        return self._names[answered[-1]]
