"""Waiting for something that another process does."""

import time


def wait_until(fn, timeout=10):
    """Poll `fn` and return its first truthy answer, or raise TimeoutError."""
    give_up = time.monotonic() + timeout
    while not (answer := fn()):
        if time.monotonic() > give_up:
            name = getattr(fn, "__qualname__", fn)
            raise TimeoutError(f"{name} still gave {answer!r} after {timeout} s")
        time.sleep(0.05)
    return answer
