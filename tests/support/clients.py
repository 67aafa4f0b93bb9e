"""Signed-in API clients for tests."""
