"""Solves two-player rounds, and measures the tables that `master` plays them from."""
