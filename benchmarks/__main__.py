"""`make bench`: runs the benchmarks, each on servers that it starts on loopback."""

import argparse
import os
import resource
from importlib import import_module

import uvloop

from tests.support.services import Postgres, Redis

NAMES = (
    "throughput",
    "plumbing",
    "growth",
    "lists",
    "exports",
    "sweeps",
    "load",
    "streams",
    "notices",
    "tournament",
    "seasons",
    "reviews",
    "first_screen",
)

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument(
    "names", nargs="*", metavar="NAME", help=f"from {', '.join(NAMES)}; default: all"
)
chosen = parser.parse_args().names or NAMES
if unknown := set(chosen) - set(NAMES):
    parser.error(f"there is no benchmark named {', '.join(unknown)}")
if not (Postgres.available() and Redis.available()):
    parser.error("this needs Postgres and redis-server to be installed")

most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
for name in chosen:
    print(f"\n== {name}", flush=True)
    with Postgres(fsync=True) as postgres:
        uvloop.run(import_module(f"benchmarks.{name}").measure(postgres))
