"""Every change to a game. All of them go through `changes.change`."""
