"""Accounts, tokens and ratings."""
