"""Rebuilds the data that `master` plays from. Nothing here is needed to serve."""
