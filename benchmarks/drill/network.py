"""The network that a drill's hosts are on: namespaces of its own if it may make them."""

import ctypes
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path

from tests.support.services import system_program

CLONE_NEWNET = 0x40000000
OWN_NAMESPACE = "/proc/thread-self/ns/net"
# The drill, Postgres, PgBouncer and Redis are on the hub.
HUB = "hub"
PLACES = (HUB, "proxy", "api-1", "api-2")


class Loopback:
    """Every place is this machine."""

    def __init__(self, reason: object) -> None:
        self.description = f"loopback, as namespaces could not be made ({reason})"

    def address(self, place: str) -> str:
        return "127.0.0.1"

    def at(self, place: str) -> AbstractContextManager[None]:
        return nullcontext()

    def prelude(self, place: str) -> str:
        return ""

    def tune(self, place: str, sysctls: Mapping[str, object]) -> None:
        """The machine's own settings are not ours to change."""


class Namespaces:
    """One for each place, joined by a bridge on the hub and to nothing else.

    They have no names, so the kernel removes them once this process and its children let go.
    """

    description = "network namespaces"

    def __init__(self, held: ExitStack) -> None:
        """Moves this thread, and all that it goes on to start, to the hub until `held` closes."""
        if sys.platform != "linux":
            raise OSError("only Linux has them")
        self._files = {}
        for place in PLACES:
            with _returning():
                _libc("unshare", CLONE_NEWNET)
                self._files[place] = os.open(OWN_NAMESPACE, os.O_RDONLY)
                held.callback(os.close, self._files[place])
        self._ip(HUB, "link add name eth0 type bridge")
        for place in PLACES:
            if place != HUB:
                far_end = f"peer name eth0 netns {self._path(place)}"
                self._ip(HUB, f"link add name {place} up master eth0 type veth {far_end}")
            self._ip(
                place,
                "link set dev lo up",
                f"link set dev eth0 address {_hardware_address(place)} up",
                f"address add {self.address(place)}/24 dev eth0",
                # Or a failed ARP request would tell a sender that a host had gone.
                *(
                    f"neighbour add {self.address(other)} lladdr {_hardware_address(other)} "
                    "dev eth0 nud permanent"
                    for other in PLACES
                    if other != place
                ),
            )
        # A container may allow namespaces and yet keep their settings read-only.
        self.tune(HUB, {"net.ipv4.ip_forward": 0})
        held.enter_context(self.at(HUB))

    def address(self, place: str) -> str:
        return f"10.0.0.{PLACES.index(place) + 1}"

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """The sockets and programs that this thread makes within the block are there."""
        with _returning():
            _libc("setns", self._files[place], CLONE_NEWNET)
            yield

    def prelude(self, place: str) -> str:
        """Python that takes a new process there."""
        return (
            f"import ctypes\nwith open({self._path(place)!r}) as place:\n"
            f"    assert ctypes.CDLL(None).setns(place.fileno(), {CLONE_NEWNET}) == 0\n"
        )

    def tune(self, place: str, sysctls: Mapping[str, object]) -> None:
        with self.at(place):
            for name, value in sysctls.items():
                # Only those under `net` belong to a namespace.
                Path("/proc/sys/net", *name.removeprefix("net.").split(".")).write_text(str(value))

    @contextmanager
    def unplugged(self, place: str) -> Iterator[None]:
        """Its link stays up, and every packet to or from it vanishes."""
        self._ip(HUB, f"link set dev {place} nomaster")
        try:
            yield
        finally:
            self._ip(HUB, f"link set dev {place} master eth0")

    def _path(self, place: str) -> str:
        return f"/proc/{os.getpid()}/fd/{self._files[place]}"

    def _ip(self, place: str, *commands: str) -> None:
        with self.at(place):
            done = subprocess.run(
                [system_program("ip"), "-batch", "-"],
                input="\n".join(commands),
                capture_output=True,
                text=True,
            )
        if done.returncode:
            raise OSError(f"ip: {' '.join(done.stderr.split())}")


Network = Loopback | Namespaces


@contextmanager
def private_network() -> Iterator[Network]:
    with ExitStack() as held:
        try:
            network: Network = Namespaces(held)
        except OSError as refusal:
            held.close()
            network = Loopback(refusal)
        yield network


def _hardware_address(place: str) -> str:
    return f"02:00:00:00:00:{PLACES.index(place) + 1:02x}"


@contextmanager
def _returning() -> Iterator[None]:
    """Brings this thread back to its present namespace, if the block takes it elsewhere."""
    with Path(OWN_NAMESPACE).open("rb") as home:
        try:
            yield
        finally:
            if not os.path.samestat(os.fstat(home.fileno()), Path(OWN_NAMESPACE).stat()):
                _libc("setns", home.fileno(), CLONE_NEWNET)


def _libc(function: str, *arguments: int) -> None:
    """Python's `os` has these only from 3.12."""
    if getattr(ctypes.CDLL(None, use_errno=True), function)(*arguments):
        raise OSError(f"{function}: {os.strerror(ctypes.get_errno())}")
