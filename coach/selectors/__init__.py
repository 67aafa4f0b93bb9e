"""What a player is shown of their practice and progress."""
