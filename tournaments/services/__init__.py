"""Every change to a tournament."""
