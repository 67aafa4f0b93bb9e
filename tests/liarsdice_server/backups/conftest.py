import os

import pytest

from tests.support.services import Postgres


@pytest.fixture(autouse=True)
def postgres_programs(monkeypatch):
    """The server's own, since an older pg_dump would refuse it."""
    monkeypatch.setenv("PATH", f"{Postgres.binaries()}{os.pathsep}{os.environ['PATH']}")
