"""What the engine reports, in the reader's language. It has no Django."""
