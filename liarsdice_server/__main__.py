"""`python -m liarsdice_server` is the `liarsdice` command."""

from liarsdice_server.cli import main

if __name__ == "__main__":
    main()
