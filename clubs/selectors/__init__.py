"""Who may see a club, and how it is shown."""
