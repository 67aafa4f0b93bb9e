"""`make drill`: the drill on both set-ups, with servers that it starts on loopback."""

import argparse
import sys
import tempfile
import time

import uvloop

from benchmarks.drill.checks import failures
from benchmarks.drill.run import drill
from benchmarks.rig import RAISED_LIMITS, full_set_up
from tests.support.processes import Deployment
from tests.support.services import Postgres

parser = argparse.ArgumentParser(prog="python -m benchmarks.drill", description=__doc__)
for option, default in (("faults", 50), ("moves", 20_000), ("pairs", 16), ("seed", 1)):
    parser.add_argument(f"--{option}", type=int, default=default, help="default: %(default)s")
parser.add_argument("--only", choices=["full", "embedded"])
options = vars(parser.parse_args())
only = options.pop("only")


def passes(name: str, deployment: Deployment) -> bool:
    print(f"== {name}", flush=True)
    began = time.monotonic()
    evidence = uvloop.run(drill(deployment, **options))
    found = failures(evidence)
    rated = len({game for game, _ in evidence.ratings})
    print(f"{evidence.faults.total()} faults: {dict(evidence.faults)}")
    print(f"{len(evidence.acknowledged)} moves in {time.monotonic() - began:.0f} s")
    print(f"{len(evidence.exports)} games, {rated} rated, {len(evidence.notices)} webhooks")
    print(f"Answers: {dict(evidence.statuses)}, and {evidence.dropped_answers} dropped")
    print(*found[:20], f"{len(found)} failures", sep="\n", flush=True)
    return not found


results = []
if only != "embedded":
    with Postgres(fsync=True) as postgres, full_set_up(postgres) as full:
        results.append(passes("full", full))
if only != "full":
    with tempfile.TemporaryDirectory() as folder, Deployment(folder, env=RAISED_LIMITS) as embedded:
        results.append(passes("embedded", embedded))
sys.exit(not all(results))
