"""The client, written once. `make format` makes `_sync` from it."""
