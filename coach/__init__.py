"""Practice and progress: what a player learns from, over and above one game's review."""
