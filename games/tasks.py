"""The recurring jobs. Celery runs them in the full set-up, and threads in the embedded one."""

from collections.abc import Callable
from dataclasses import dataclass

from games.notifications import courier
from games.services import deadlines, matchmaking, pruning, tally
from liarsdice_server.background import SWEEP_QUEUE
from players.services import tokens


@dataclass(frozen=True, slots=True)
class Job:
    name: str
    run: Callable[[], object]
    seconds: float
    queue: str = SWEEP_QUEUE


JOBS = (
    Job("sweep", deadlines.sweep, seconds=0.5),
    Job("deliver", courier.deliver, seconds=1, queue="deliveries"),
    Job("match", matchmaking.match_all, seconds=2),
    Job("tally", tally.tally, seconds=60, queue="deliveries"),
    Job("prune", pruning.prune, seconds=60, queue="deliveries"),
    Job("expire_tokens", tokens.forget_expired, seconds=3600, queue="deliveries"),
)
