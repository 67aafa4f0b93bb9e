"""`make drill`: the drill on each set-up, with servers that it starts itself."""

import argparse
import gc
import math
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from pathlib import Path

import uvloop

from benchmarks.drill import storage
from benchmarks.drill.checks import failures, turns, waiting_turns
from benchmarks.drill.cluster import several_hosts
from benchmarks.drill.evidence import Evidence
from benchmarks.drill.hosted import Hosted
from benchmarks.drill.keeping import keep
from benchmarks.drill.run import drill
from benchmarks.rig import RAISED_LIMITS, full_set_up
from tests.support.processes import Deployment
from tests.support.services import Postgres, Redis

parser = argparse.ArgumentParser(prog="python -m benchmarks.drill", description=__doc__)
for option, default, meaning in (
    ("faults", 50, "how many to cause"),
    ("moves", 20_000, "how many to have acknowledged, at least"),
    ("pairs", 16, "how many pairs of clients play"),
    ("notified", 16, "how many of the pairs have a webhook and push"),
    ("streaming", 4, "how many of the pairs follow their games' streams"),
    ("seed", 1, "fixes the faults and the clients' choices"),
):
    parser.add_argument(f"--{option}", type=int, default=default, help=f"{meaning} ({default})")
parser.add_argument(
    "--minutes", type=float, default=math.inf, help="end play by then, even if short of moves"
)
parser.add_argument("--bold", action="store_true", help="bid up to all the dice, for longer games")
parser.add_argument("--only", choices=["full", "hosted", "hosts", "embedded"])
parser.add_argument("--keep", type=Path, help="a folder for the evidence, even if all goes well")
options = vars(parser.parse_args())
only, kept_in = options.pop("only"), options.pop("keep")
if kept_in:
    kept_in.mkdir(parents=True, exist_ok=True)
# The evidence is millions of objects that all stay, and the collector would walk them in mid-play.
gc.set_threshold(50_000, 20, 1000)


def summary(evidence: Evidence) -> Iterator[str]:
    yield f"{evidence.faults.total()} faults:"
    yield from (f"{count:>6}  {kind}" for kind, count in evidence.faults.most_common())
    logged = sum(1 for export in filter(None, evidence.exports.values()) for _ in turns(export))
    yield f"{len(evidence.acknowledged)} moves acknowledged; {logged} with bots' and timeouts'"
    rated = len({game for game, _ in evidence.ratings})
    yield f"{len(evidence.exports)} games, {rated} rated, {len(evidence.notices)} webhooks"
    pushes = sum(map(len, evidence.pushes.values()))
    yield f"{pushes} pushes, and time called in {len(evidence.limited)} games"
    yield "{} of {} turns that waited out the limit were pushed".format(*waiting_turns(evidence))
    yield f"{len(evidence.tournaments)} tournaments, and {len(evidence.clubs)} clubs with a season"
    streams = evidence.streams.values()
    events, broken = sum(len(s.events) for s in streams), sum(s.connections > 1 for s in streams)
    yield f"{len(streams)} streams told of {events} events, and {broken} had to resume"
    if evidence.resumed_after:
        seconds = ", ".join(f"{each:.0f}" for each in evidence.resumed_after)
        yield f"After each cut, a tournament's stream went on from the other host in {seconds} s"
    yield f"Answers: {dict(evidence.statuses)}, and {evidence.dropped_answers} dropped"
    if len(evidence.sizes) == 2 and logged:
        yield from storage.for_each_move(*evidence.sizes, logged)


def passes(name: str, deployment: Deployment) -> bool:
    print(f"== {name}", flush=True)
    began, evidence = time.monotonic(), Evidence()
    try:
        uvloop.run(drill(deployment, evidence, **options))
        found = failures(evidence)
    except (Exception, KeyboardInterrupt):
        found = [f"The drill stopped early:\n{traceback.format_exc()}", *evidence.surprises]
    report = [*summary(evidence), f"{len(found)} failures, in {time.monotonic() - began:.0f} s"]
    print(*found[:20], *report, sep="\n", flush=True)
    if found or kept_in:
        folder = Path(tempfile.mkdtemp(prefix="liarsdice-drill-", dir=kept_in))
        print(f"Logs, data and evidence are in {folder}", flush=True)
        keep(folder, deployment, evidence, [*found, *report])
    return not found


results = []
if only in (None, "full"):
    with Postgres(fsync=True) as postgres, full_set_up(postgres) as full:
        results.append(passes("full", full))
if only in (None, "hosted"):
    with (
        Postgres(fsync=True) as postgres,
        Redis() as redis,
        tempfile.TemporaryDirectory() as folder,
        Hosted(folder, postgres, postgres.create_database(), redis, RAISED_LIMITS) as hosted,
    ):
        results.append(passes("hosted", hosted))
if only in (None, "hosts"):
    with (
        tempfile.TemporaryDirectory() as folder,
        several_hosts(folder, Postgres(fsync=True), RAISED_LIMITS) as cluster,
    ):
        results.append(passes(f"hosts, on {cluster.network.description}", cluster))
if only in (None, "embedded"):
    with tempfile.TemporaryDirectory() as folder, Deployment(folder, env=RAISED_LIMITS) as embedded:
        results.append(passes("embedded", embedded))
sys.exit(not all(results))
