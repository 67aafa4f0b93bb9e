"""Tells waiting clients, in every process, that something has changed."""
