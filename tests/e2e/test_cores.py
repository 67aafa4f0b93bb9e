"""`serve --workers` gives each process a core, if it may use exactly as many."""

import os
import sys

import psutil
import pytest

from tests.support.programs import not_tested
from tests.support.waiting import wait_until


@pytest.fixture
def cores(full):
    """The two cores that the deployment's processes may use."""
    if sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2:
        not_tested("keeping to a core needs Linux and two cores")
    two = sorted(os.sched_getaffinity(0))[:2]
    full.prelude += f"\nimport os; os.sched_setaffinity(0, {two})\n"
    return two


def listeners(server, count):
    """Wait for so many workers, and give them in the order of their cores."""

    def all_serving():
        children = psutil.Process(server.pid).children()
        try:
            serving = [child for child in children if child.num_threads() > 3]
        except psutil.NoSuchProcess:
            return None
        return len(serving) == count and sorted(serving, key=psutil.Process.cpu_affinity)

    return wait_until(all_serving, 120)


def test_each_worker_has_a_core_and_a_successor_takes_the_one_left_free(full, cores):
    server = full.serve(workers=2)
    first, second = listeners(server, 2)
    assert [first.cpu_affinity(), second.cpu_affinity()] == [cores[:1], cores[1:]]
    second.kill()
    second.wait(60)
    survivor, successor = listeners(server, 2)
    assert (survivor, successor.cpu_affinity()) == (first, cores[1:])


def test_a_server_with_fewer_workers_than_cores_uses_them_all(full, cores):
    assert psutil.Process(full.serve().pid).cpu_affinity() == cores
