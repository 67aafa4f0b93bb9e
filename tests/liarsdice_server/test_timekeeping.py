"""A process keeps true time, whatever its machine's clock does."""

import time

import pytest

from liarsdice_server import timekeeping
from liarsdice_server.timekeeping import SteadyClock

pytestmark = pytest.mark.sqlite

DAY = 86400


class Machine:
    def __init__(self, error=0):
        self.error, self.uptime, self.booted = error, 100.0, time.time() - 100
        self.clock = SteadyClock(wall=self.wall, steady=lambda: self.uptime)

    def wall(self):
        return self.booted + self.uptime + self.error

    def run(self, seconds):
        """How far the process's clock is from the true time afterwards."""
        for _ in range(seconds):
            self.uptime += 1
            self.clock.check()
        return round(self.clock.now().timestamp() - self.booted - self.uptime)


@pytest.fixture
def on_sqlite(monkeypatch):
    monkeypatch.setattr(timekeeping, "_database_time", lambda: None)


@pytest.mark.parametrize("error", [DAY, -DAY])
def test_a_jump_that_does_not_last_is_never_seen(on_sqlite, error):
    machine = Machine()
    for _ in range(12):
        machine.error = error
        assert machine.run(3) == 0
        machine.error = 0
        assert machine.run(1) == 0


def test_a_jump_that_lasts_and_a_small_drift_are_followed(on_sqlite):
    machine = Machine()
    machine.error = 1
    assert machine.run(1) == 1
    machine.error = 3600
    assert (machine.run(20), machine.run(20)) == (1, 3600)


@pytest.mark.postgres
@pytest.mark.parametrize("error", [DAY, -DAY])
def test_postgres_overrules_a_machine_that_starts_wrong(db, error):
    clock = SteadyClock(wall=lambda: time.time() + error)
    clock.check()
    assert clock.now().timestamp() == pytest.approx(time.time(), abs=2)
