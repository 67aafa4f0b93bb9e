"""`make train`: rebuilds the data that `master` plays from."""

import argparse
import os
from importlib import import_module
from pathlib import Path

PARTS = {"endgames": "training.endgames", "network": "training.selfplay.run"}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="default: both")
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
            import_module(PARTS[part]).run(options.seed, options.folder)
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. Run it again to go on from here.\n")


main()
