"""What marks a file as an exported game."""

FORMAT = "liarsdice-game"
# Raised only when a reader of the old format could not check the new one.
FORMAT_VERSION = 1
