"""Liar's Dice itself: the rules, the stored games and every way in to them."""
