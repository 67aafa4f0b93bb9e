"""Computer players: each turns a seat's view into a move."""
