"""Checks an exported game with the engine and the standard library alone."""
