"""Each waiting client and each message in flight is an open file. The usual limit is only 1,024."""

import resource
from contextlib import suppress

WANTED = 65_536


def allow_many() -> int:
    """Raise this process's limit as near to WANTED as it may, and say how near that is."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = WANTED if hard == resource.RLIM_INFINITY else min(WANTED, hard)
    if not 0 <= soft < wanted:
        return wanted
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        return wanted
    return soft
