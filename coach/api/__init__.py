"""The routes of the coach."""
