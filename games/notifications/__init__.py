"""News for players who are not watching: the outbox, webhooks and email."""
