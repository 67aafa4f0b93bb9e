"""Saves what a drill leaves, before its servers are deleted."""

import pickle
import shutil
import subprocess
from pathlib import Path

from benchmarks.drill.evidence import Evidence
from benchmarks.drill.storage import direct_url
from tests.support.processes import Deployment
from tests.support.services import Postgres, Service


def keep(folder: Path, deployment: Deployment, evidence: Evidence, report: list[str]) -> None:
    (folder / "report.txt").write_text("\n".join(report))
    (folder / "faults.txt").write_text("\n".join(evidence.timeline))
    (folder / "evidence.pickle").write_bytes(pickle.dumps(evidence))
    for process in deployment.processes:
        shutil.copy(process.log_path, folder)
    for name, part in vars(deployment).items():
        if isinstance(part, Service) and (part.folder / "log").exists():
            shutil.copy(part.folder / "log", folder / f"{name}.log")
    shutil.copytree(deployment.data_dir, folder / "data")
    if deployment.database_url:
        dump = [Postgres.binaries() / "pg_dump", "--format=custom", "--compress=1"]
        subprocess.run([*dump, f"--file={folder}/postgres.dump", direct_url(deployment)])
