"""Every change to puzzles and attempts."""
