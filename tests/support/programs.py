"""Optional programs. Each is tried rather than looked for, since it may be only half installed."""

import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.services import CANNOT_START

# A skip is then reported at the test or fixture that asked.
__tracebackhide__ = True


def not_tested(reason):
    """Skip, which is a failure in CI."""
    pytest.skip(f"NOT TESTED: {reason}")


def works(*command):
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0


def need(*programs):
    """Skip unless each of them can say its version."""
    for program in programs:
        if not works(program, "--version"):
            not_tested(f"{program} is missing or does not run")


@contextmanager
def running(service):
    """Run a Service, or skip if it will not start."""
    with ExitStack() as stack:
        try:
            stack.enter_context(service)
        except CANNOT_START as error:
            not_tested(f"{type(service).__name__} is missing or does not start: {error}")
        yield service
