"""News for players who are not watching: the outbox, its courier and its channels."""
