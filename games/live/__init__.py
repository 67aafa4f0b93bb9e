"""What waiting clients are sent."""
