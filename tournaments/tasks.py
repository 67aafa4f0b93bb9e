"""The recurring job of tournaments."""

from liarsdice_server.background import Job
from tournaments.services import sweep

JOBS = (Job("advance_tournaments", sweep.sweep, seconds=1),)
