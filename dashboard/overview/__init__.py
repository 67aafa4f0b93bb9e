"""The dashboard's home page."""
