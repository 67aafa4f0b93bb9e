"""The recurring jobs of tournaments."""

from liarsdice_server.background import Job
from tournaments.services import desertion, sweep

JOBS = (
    Job("advance_tournaments", sweep.sweep, seconds=1),
    Job("stop_deserted_games", desertion.stop_deserted_games, seconds=2),
)
