"""The recurring jobs of tournaments."""

from liarsdice_server.process.background import DELIVERY_QUEUE, Job
from tournaments.services import no_people_left, stopped_players, sweep

JOBS = (
    Job("advance_tournaments", sweep.sweep, seconds=1, one_at_a_time=True, takes_nudges=True),
    Job("stop_deserted_games", no_people_left.stop_deserted_games, seconds=2),
    Job("clear_tournaments", stopped_players.clear_tournaments, seconds=5, queue=DELIVERY_QUEUE),
    Job(
        "relief_advance_tournaments",
        sweep.sweep_if_workers_have_stopped,
        seconds=1,
        queue=None,
        only_with_redis=True,
    ),
)
