#!/usr/bin/env python
"""Django's usual entry point; the same as the installed `liarsdice` command."""

from liarsdice_server.cli import main

if __name__ == "__main__":
    main()
