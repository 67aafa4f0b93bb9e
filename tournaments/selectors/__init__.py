"""Who may see a tournament, and the shapes in which it is shown."""
