"""Makes puzzles and marks moves, from the engine and the review alone. No Django."""
