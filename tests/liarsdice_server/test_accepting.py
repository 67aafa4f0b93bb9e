"""How the server's event loop takes new connections."""

import asyncio
import errno
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from liarsdice_server.http import accepting, listening


class Door:
    """A listener on loopback, and the transports that were made for those who came to it."""

    def __init__(self, stack):
        self._stack, self.transports = stack, []
        self.listener = stack.enter_context(listening.listen("127.0.0.1", 0))

    def knock(self):
        self._stack.enter_context(socket.create_connection(self.listener.getsockname()))

    def serve(self, meanwhile):
        protocol = type("Kept", (asyncio.Protocol,), {"connection_made": self.transports.append})

        async def serving():
            server = await asyncio.get_running_loop().create_server(protocol, sock=self.listener)
            try:
                await asyncio.wait_for(meanwhile(), 30)
            finally:
                server.close()
                for transport in self.transports:
                    transport.close()

        def run():
            with asyncio.Runner(loop_factory=accepting.Loop) as runner:
                runner.run(serving())

        # A browser test may have left an event loop running in this thread.
        with ThreadPoolExecutor(1) as pool:
            pool.submit(run).result()


@pytest.fixture
def door():
    with ExitStack() as stack:
        yield Door(stack)


def test_a_crowd_is_let_in_within_a_few_turns_of_the_loop(door):
    async def ten_turns():
        for _ in range(10):
            await asyncio.sleep(0)
        assert len(door.transports) == 100
        link = door.transports[0].get_extra_info("socket")
        assert link.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)

    for _ in range(100):
        door.knock()
    door.serve(ten_turns)


def test_accepting_resumes_after_running_out_of_files(door, monkeypatch):
    failures, accept = [OSError(errno.EMFILE, "Too many open files")], socket.socket.accept

    def accept_after_failing(listener):
        if failures:
            raise failures.pop()
        return accept(listener)

    async def until_let_in():
        while not door.transports:
            await asyncio.sleep(0.01)

    monkeypatch.setattr(socket.socket, "accept", accept_after_failing)
    monkeypatch.setattr(accepting, "REST_SECONDS", 0.01)
    door.knock()
    door.serve(until_let_in)
    assert not failures
    assert len(door.transports) == 1
