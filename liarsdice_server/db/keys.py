"""Primary keys for rows whose key must be known before they are written."""

import os
import time
from uuid import UUID


def ordered_uuid() -> UUID:
    """Starts with the time, so that new rows land together at one end of the index."""
    return UUID(bytes=(time.time_ns() // 1_000_000).to_bytes(6) + os.urandom(10))
