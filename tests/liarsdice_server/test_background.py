"""Where a declared job runs, and how many of it run at once."""

import threading

import pytest

from liarsdice_server.process import background
from liarsdice_server.process.background import Job


def test_a_job_that_runs_one_at_a_time_skips_a_tick_while_it_is_running():
    def work():
        runs.append("began")
        job.run()
        raise RuntimeError

    runs, job = [], Job("slow", work, seconds=1, one_at_a_time=True)
    for _ in range(2):
        with pytest.raises(RuntimeError):
            job.run()
    assert runs == ["began", "began"]


def test_the_slow_jobs_leave_a_workers_other_threads_for_deadlines():
    assert {"review_games", "advance_tournaments"} <= {
        job.name for job in background.JOBS if job.one_at_a_time
    }


def test_no_two_jobs_share_a_name():
    assert len({job.name for job in background.JOBS}) == len(background.JOBS)


def test_without_redis_a_thread_runs_a_job_at_first_and_when_nudged(monkeypatch):
    monkeypatch.setattr(background, "run_safely", lambda run: run())
    runs, relief = threading.Semaphore(0), threading.Event()
    jobs = [
        Job("hourly", runs.release, seconds=3600),
        Job("relief", relief.set, seconds=3600, queue=None, only_with_redis=True),
    ]
    with background.running(jobs):
        assert runs.acquire(timeout=30)
        background.nudge("hourly")
        assert runs.acquire(timeout=30)
    assert not relief.is_set()


def test_with_workers_only_a_job_that_takes_nudges_has_a_thread_here(monkeypatch):
    monkeypatch.setattr(background, "run_safely", lambda run: run())
    ticks, given_threads = threading.Semaphore(0), []

    def nudger(job):
        given_threads.append(job.name)
        return ticks.release

    jobs = [Job("urgent", print, seconds=1, takes_nudges=True), Job("tidy", print, seconds=1)]
    with background.running(jobs, nudger):
        assert ticks.acquire(timeout=30)
        background.nudge("urgent")
        assert ticks.acquire(timeout=30)
    assert given_threads == ["urgent"]


def test_what_a_player_waits_for_takes_nudges():
    waited_for = {"sweep", "deliver", "review_games", "advance_tournaments"}
    assert waited_for <= {job.name for job in background.JOBS if job.takes_nudges}
