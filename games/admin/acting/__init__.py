"""What operators can do in the admin, and how they get in."""
