"""How operators get in."""
