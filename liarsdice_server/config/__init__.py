"""Reads and checks what the operator sets, for settings.py."""
