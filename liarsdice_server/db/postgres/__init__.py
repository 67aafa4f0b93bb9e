"""Django's Postgres backend, made fit for frozen processes, poolers and failover."""
