"""What `master` makes of a turn, and of a whole game that has ended. No Django."""
