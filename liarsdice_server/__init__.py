"""The project around the two apps: settings, processes and shared plumbing."""

__version__ = "0.1.0"
