"""The admin. Importing a module of pages registers them."""

from games.admin import audit_pages, game_pages, player_pages, queue_pages

__all__ = ["audit_pages", "game_pages", "player_pages", "queue_pages"]
