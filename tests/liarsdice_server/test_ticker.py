"""Beat keeps its pace by the time that has passed, and not by the time of day."""

from collections import Counter
from types import SimpleNamespace

from liarsdice_server import celery


def test_each_job_ticks_at_once_then_at_its_own_pace_and_a_freeze_brings_no_burst(monkeypatch):
    clock, sent = SimpleNamespace(now=0.0), Counter()
    monkeypatch.setattr(celery, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(celery, "send_tick", lambda job: sent.update([job.name]))
    ticker = celery.Ticker(celery.app)
    while clock.now <= 4:
        clock.now += ticker.tick()
    assert (sent["sweep"], sent["match"], sent["prune"]) == (9, 3, 1)
    clock.now += 600
    ticker.tick()
    ticker.tick()
    assert (sent["sweep"], sent["match"], sent["prune"]) == (10, 4, 2)
