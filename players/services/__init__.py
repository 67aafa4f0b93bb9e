"""Every change to an account."""
