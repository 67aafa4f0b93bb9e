"""Bots against bots, on the engine alone."""
