"""`make train`: rebuilds the data that `master` plays from."""

import argparse
import os
from pathlib import Path
from pkgutil import resolve_name

PARTS = {
    "tables": "training.duels.run:run",
    "boxed": "training.selfplay.run:run_boxed",
    "network": "training.selfplay.run:run",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="default: all")
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    about = "where work is saved, so that a stopped run can go on; default: %(default)s"
    parser.add_argument("--folder", type=Path, default=Path("build/training"), help=about)
    options = parser.parse_args()
    if options.seed < 0:
        parser.error("The seed must not be negative.")
    # Before numpy loads. More threads gain little here, and would change the order of its sums.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    options.folder.mkdir(parents=True, exist_ok=True)
    try:
        for part in [options.only] if options.only else PARTS:
            resolve_name(PARTS[part])(options.seed, options.folder)
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. Run it again to go on from here.\n")


main()
