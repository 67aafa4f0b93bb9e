"""Setting one real process's clock a day out. That process runs this file as it starts."""

import os
import re
import signal
import time
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

AHEAD, BEHIND, TRUE = range(signal.SIGRTMIN, signal.SIGRTMIN + 3)


def allow_wrong_clocks(deployment):
    """For the processes that it starts from now on."""
    obey = f"import runpy; runpy.run_path({__file__!r})['obey_signals']()\n"
    deployment.prelude = obey + deployment.prelude


@contextmanager
def a_day_out(process, *, ahead):
    _wait_until_it_obeys(process)
    os.kill(process.pid, AHEAD if ahead else BEHIND)
    try:
        yield
    finally:
        os.kill(process.pid, TRUE)


def _wait_until_it_obeys(process):
    """The signal would kill one that has only just started."""
    status, give_up_at = Path(f"/proc/{process.pid}/status"), time.monotonic() + 60
    while not int(re.search(r"SigCgt:\s+(\w+)", status.read_text())[1], 16) >> (TRUE - 1) & 1:
        assert time.monotonic() < give_up_at, f"{process.command} does not take the signals"
        time.sleep(0.05)


def obey_signals():
    import time_machine

    trips = []

    def set_clock(number, frame):
        while trips:
            trips.pop().stop()
        if number != TRUE:
            trips.append(time_machine.travel(timedelta(days=1 if number == AHEAD else -1)))
            trips[0].start()

    for number in (AHEAD, BEHIND, TRUE):
        signal.signal(number, set_clock)
