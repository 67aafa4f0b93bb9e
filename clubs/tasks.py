"""The recurring jobs of clubs."""

from clubs.services import season_sweep
from liarsdice_server.process.background import Job

JOBS = (Job("advance_seasons", season_sweep.sweep, seconds=2, one_at_a_time=True),)
