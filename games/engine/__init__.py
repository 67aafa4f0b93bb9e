"""The rules as a pure function. Standard library only: no Django, clock or randomness."""
