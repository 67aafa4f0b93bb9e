"""The project around the two apps: settings, processes and shared plumbing."""

from importlib.metadata import version

__version__ = version("liarsdice-server")
