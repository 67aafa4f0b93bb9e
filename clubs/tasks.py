"""The recurring jobs of clubs."""

from clubs.services import members, season_sweep
from liarsdice_server.process.background import DELIVERY_QUEUE, Job

JOBS = (
    Job("advance_seasons", season_sweep.sweep, seconds=2, one_at_a_time=True),
    Job("replace_club_owners", members.replace_stopped_owners, seconds=30, queue=DELIVERY_QUEUE),
)
