"""Starts Python processes by forking one that has already imported the libraries.

Importing them is most of what a server's start costs. Nothing of the product is imported
beforehand, so each fork reads its own environment and goes through the product's whole start-up.
"""

import atexit
import json
import os
import select
import signal
import socket
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path

_asking = threading.Lock()


@cache
def parent():
    ours, theirs = socket.socketpair()
    script = Path(__file__).with_name("fork_parent.py")
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("DJANGO_", "CELERY_", "PYTHONDONTWRITEBYTECODE"))
    }
    with theirs:
        command = [sys.executable, "-uP", script, str(theirs.fileno())]
        process = subprocess.Popen(
            command, env=kept, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()]
        )
    atexit.register(process.wait)
    atexit.register(ours.close)
    return ours


class Fork:
    """Stands in for the Popen of `python -m MODULE ...` or `python -c CODE ...`."""

    def __init__(self, command, env, cwd, files):
        self.args, self.returncode = command, None
        self._line, far = socket.socketpair()
        with _asking, far:
            socket.send_fds(parent(), [b"."], [far.fileno(), *(file.fileno() for file in files)])
        order = {"arguments": command[1:], "env": env, "cwd": os.fspath(cwd)}
        self._line.sendall(json.dumps(order).encode() + b"\n")
        self.pid = self._number()

    def _number(self):
        return int(self._line.recv(16, socket.MSG_WAITALL))

    def _has_ended(self, patience):
        if self.returncode is None and select.select([self._line], [], [], patience)[0]:
            with self._line:
                self.returncode = self._number()
        return self.returncode is not None

    def poll(self):
        self._has_ended(0)
        return self.returncode

    def wait(self, timeout=None):
        if not self._has_ended(timeout):
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def terminate(self):
        if self.poll() is None:
            os.kill(self.pid, signal.SIGTERM)
