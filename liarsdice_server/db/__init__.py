"""Database plumbing that keeps the hot paths to one round trip each."""
