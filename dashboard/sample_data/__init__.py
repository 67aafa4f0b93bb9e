"""Sample data for trying the admin."""
