"""The routes of clubs and seasons."""
