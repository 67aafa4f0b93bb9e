"""Trains `master`'s network by regularised self-play, from the rules alone."""
