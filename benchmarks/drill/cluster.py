"""Several hosts: nginx in front of two, each with an API process and a worker."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import yaml

from benchmarks.drill.hosted import Hosted
from benchmarks.drill.network import HUB, Namespaces, Network, private_network
from tests.support import forks
from tests.support.checkout import ROOT
from tests.support.processes import Process
from tests.support.proxy import Balancer
from tests.support.services import Postgres, Redis, free_port

HOSTS = ("api-1", "api-2")
# On loopback, how long a host is silent before its connections are reset.
SILENCE_SECONDS = 5


class Cluster(Hosted):
    """The Compose profile `hosts`, with a standby added. Everything goes through PgBouncer."""

    def __init__(
        self,
        data_dir: str | Path,
        primary: Postgres,
        url: str,
        redis: Redis,
        network: Network,
        env: dict[str, str] | None = None,
    ) -> None:
        super().__init__(data_dir, primary, url, redis, env)
        self.env |= {"LIARSDICE_PROXIES": "1", "LIARSDICE_FIND_ADDRESS": "off"}
        # Hundreds of cold starts would take the cores that play needs.
        self.cold = False
        self.network = network
        self.hosts: dict[str, list[Process]] = {}
        self.proxy = Balancer(
            network.address("proxy"), {name: (network.address(name), free_port()) for name in HOSTS}
        )

    def start(self) -> Balancer:
        self.start_database()
        with self._starting_at(HUB):
            self.run("migrate", timeout=600)
        for name, (host, port) in self.proxy.servers.items():
            with self._starting_at(name):
                self.hosts[name] = [self.serve(host=host, port=port), self.worker()]
        with self._starting_at(HUB):
            self.beat()
        compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
        self.network.tune("proxy", compose["services"]["proxy"]["sysctls"])
        with self.network.at("proxy"):
            return self.proxy.start()

    @contextmanager
    def _starting_at(self, place: str) -> Iterator[None]:
        usual, self.prelude = self.prelude, self.network.prelude(place) + self.prelude
        yield
        self.prelude = usual

    @contextmanager
    def cut_off(self, host: str) -> Iterator[None]:
        """Loopback cannot lose packets, so there the host falls silent and then dies."""
        if isinstance(self.network, Namespaces):
            with self.network.unplugged(host):
                yield
            return
        processes = self.hosts[host]
        with ExitStack() as silence:
            for process in processes:
                silence.enter_context(process.frozen())
            time.sleep(SILENCE_SECONDS)
            for process in processes:
                process.kill()
        yield
        for process in processes:
            process.restart()

    def close(self) -> None:
        self.proxy.close()
        super().close()


@contextmanager
def several_hosts(
    data_dir: str | Path, primary: Postgres, env: dict[str, str] | None = None
) -> Iterator[Cluster]:
    """Give it a Postgres that has not started."""
    # It outlives the network, and so must not start inside it.
    forks.parent()
    with private_network() as network, primary, Redis(network.address(HUB)) as redis:
        url = primary.url_of("migrated") if primary.saved else primary.create_database()
        with Cluster(data_dir, primary, url, redis, network, env) as cluster:
            yield cluster
