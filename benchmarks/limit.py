"""pgbench running the reads and the save of a bid with nothing remembered, on a fresh game."""

import json
import re
import subprocess

from benchmarks.copies import copy_game, copy_id
from benchmarks.rig import inside, sql
from benchmarks.tables import deal, guests
from benchmarks.wire import Link
from tests.support.processes import Deployment

MOVES_EACH = 200


class Limit:
    def __init__(self, deployment: Deployment, clients: int) -> None:
        self._deployment, self._clients, self._used = deployment, clients, 0

    async def prepare(self, runs: int) -> None:
        deployment = self._deployment
        server = deployment.serve()
        link = Link(server.port)
        table = await deal(link, await guests(link, 2))
        link.close()
        server.stop()
        game_id = table.view["id"]
        statements = json.loads(inside(deployment, "bid", game_id, table.mover))
        ((round_id,),) = sql(deployment, "SELECT id::text FROM games_round")
        script = ";\n".join(statements) + ";\n"
        for kind, value in (("game", game_id), ("round", round_id)):
            script = script.replace(f"'{value.replace('-', '')}'::uuid", copy_id(kind, ":n::int"))
        script, receipts = re.subn(
            r"(games_receipt.*?SELECT '\w+'::uuid, )'\w+'::uuid", r"\1gen_random_uuid()", script
        )
        if receipts != 1:
            raise RuntimeError(f"The receipt's key was not found in:\n{script}")
        # pgbench would take the minutes and seconds of a time for variables.
        script = re.sub(r"'(\d{4}-\d\d-\d\d) [\d:.+]+'", r"'\1'", script)
        script = re.sub(r"T\d\d:\d\d:[\d.]+", "", script)
        script = re.sub(r"'\{[^']*\}'", lambda found: found[0].replace('":', '": '), script)
        counter = f"\\set i :i + 1\n\\set n :base + :client_id * {MOVES_EACH} + :i\n"
        self._script = deployment.cwd / "bid.sql"
        self._script.write_text(counter + script)
        copy_game(deployment, game_id, 1, runs * self._clients * MOVES_EACH)

    def run(self) -> float:
        """Return the number of bids made in a second."""
        deployment, clients = self._deployment, self._clients
        options = f"-n -M prepared -c {clients} -j 2 -t {MOVES_EACH} -D i=0 -D base={self._used}"
        pgbench = deployment.postgres.binaries() / "pgbench"
        command = [pgbench, *options.split(), "-f", self._script, deployment.database_url]
        printed = subprocess.check_output(command, text=True)
        self._used += clients * MOVES_EACH
        if sql(deployment, "SELECT count(*) FROM games_bid") != [(self._used,)]:
            raise RuntimeError("pgbench did not write one bid for each transaction.")
        return float(re.findall(r"tps = ([\d.]+)", printed)[0])
