"""Clubs: groups of players with their own tables, tournaments and seasons."""
