"""Waiting for something that another process does."""

import time


def wait_until(fn, timeout=60):
    """Poll `fn` and return its first truthy answer, or raise TimeoutError."""
    began = time.monotonic()
    while not (answer := fn()):
        waited = time.monotonic() - began
        if waited > timeout:
            name = getattr(fn, "__qualname__", fn)
            raise TimeoutError(f"{name} still gave {answer!r} after {timeout} s")
        # Asking costs both sides work, so a long wait asks less often.
        time.sleep(min(0.02 + waited / 10, 0.4))
    return answer
