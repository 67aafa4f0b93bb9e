"""Tournaments: who has entered, who meets whom, and how they stand."""
