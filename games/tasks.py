"""The recurring jobs of games."""

from games.live import watchers
from games.services import (
    activity,
    app_members,
    careers,
    closing,
    deadlines,
    matchmaking,
    outages,
    pruning,
    reviews,
    stopped_players,
)
from liarsdice_server import database_size
from liarsdice_server.process.background import DELIVERY_QUEUE, Job

JOBS = (
    Job("sweep", deadlines.sweep, seconds=0.5, takes_nudges=True),
    Job("match", matchmaking.match_all, seconds=2),
    Job("finish_closings", closing.finish_closings, seconds=10, queue=DELIVERY_QUEUE),
    Job(
        reviews.JOB,
        reviews.review_games,
        seconds=1,
        queue=DELIVERY_QUEUE,
        one_at_a_time=True,
        takes_nudges=True,
    ),
    Job("finish_shutdowns", app_members.finish_shutdowns, seconds=2, queue=DELIVERY_QUEUE),
    Job("clear_tables", stopped_players.clear_tables, seconds=5, queue=DELIVERY_QUEUE),
    Job("tally", activity.update_totals, seconds=60, queue=DELIVERY_QUEUE),
    Job("count_careers", careers.count_ended_seats, seconds=10, queue=DELIVERY_QUEUE),
    Job("prune", pruning.prune, seconds=60, queue=DELIVERY_QUEUE),
    Job("record_size", database_size.record, seconds=600, queue=DELIVERY_QUEUE),
    Job("api_heartbeat", outages.api_beat, seconds=outages.BEAT.total_seconds(), queue=None),
    Job("report_watchers", watchers.report, seconds=watchers.REPORT_SECONDS, queue=None),
    Job(
        "relief_sweep",
        deadlines.sweep_if_workers_have_stopped,
        seconds=0.5,
        queue=None,
        only_with_redis=True,
    ),
)
