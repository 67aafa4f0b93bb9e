"""Every change to a club or a season."""
