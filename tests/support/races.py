"""Running things at the same moment, each on a database connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection, connections

from liarsdice_server.db.connections import in_bulk


def at_once(*callables):
    """Release the callables together, and give their results in order."""
    barrier = Barrier(len(callables), timeout=30)

    def run(act):
        try:
            # Connecting takes far longer than a request, and would spread the racers out.
            connection.ensure_connection()
            # On a busy machine, a racer may wait for a lock longer than play normally allows.
            with in_bulk(connection.alias):
                barrier.wait()
                return act()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(callables)) as pool:
        return list(pool.map(run, callables))
