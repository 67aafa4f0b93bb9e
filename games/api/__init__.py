"""The game routes: parse, call a service or selector, answer."""
