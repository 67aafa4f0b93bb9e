"""Every read of a game. Answers list what may be seen; nothing is built by deleting secrets."""
