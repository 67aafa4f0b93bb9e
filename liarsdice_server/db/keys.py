"""Primary keys for rows whose key must be known before they are written."""

import os
import time
from uuid import UUID


def ordered_uuid() -> UUID:
    """Return a UUID that starts with the time, so that new rows lie together in an index."""
    return UUID(bytes=(time.time_ns() // 1_000_000).to_bytes(6) + os.urandom(10))
