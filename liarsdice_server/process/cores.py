"""Gives each API process a core of its own, where there are exactly as many of each.

A process's threads take turns at one interpreter lock, so it has little use for a second core. Left
to move about, busy processes often wait for the same core while another stands idle.
"""

import os
import socket
import sys
from contextlib import suppress

import uvicorn


class WorkerConfig(uvicorn.Config):
    def load(self) -> None:
        """Each worker calls this before it starts its threads, which then inherit the core."""
        if sys.platform == "linux" and 1 < self.workers == len(os.sched_getaffinity(0)):
            _keep_to_a_free_core()
        super().load()


def _keep_to_a_free_core() -> None:
    """Claim a core by a socket's name, which Linux frees for a successor when the process dies."""
    for core in os.sched_getaffinity(0):
        with suppress(OSError), socket.socket(socket.AF_UNIX) as claim:
            claim.bind(f"\0liarsdice {os.getppid()} core {core}")
            os.sched_setaffinity(0, {core})
            claim.detach()
            return
