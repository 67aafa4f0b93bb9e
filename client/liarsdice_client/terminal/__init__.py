"""`liarsdice play`: a terminal client that uses only the public API."""
